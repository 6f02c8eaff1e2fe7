// What all the rows that hold one of the person's keys show together.
import { type KeyValue, nameOf } from './keys.js';
import { LARGEST_FAMILY, type Person, type Trace } from './person.js';
import { ownerOf, type RowHit, rivalsIn } from './row-hit.js';

/** A placeholder may stand in a million rows, and has shown what it is long before this. */
const MOST_OF_A_SORT = 200;

export class RowHits {
  /** By the person's keys that were found, and then by all else that tells two rows apart. */
  private readonly sorts = new Map<string, Map<string, RowHit>>();

  constructor(private readonly person: Person) {}

  add(hit: RowHit): void {
    const { found, ...rest } = hit;
    const name = JSON.stringify(found.map(({ trace, column, isWhole }) => [nameOf(trace), column, isWhole]));
    const sort = this.sorts.get(name) ?? new Map<string, RowHit>();
    this.sorts.set(name, sort);
    if (sort.size < MOST_OF_A_SORT) sort.set(JSON.stringify(rest), hit);
  }

  private get all(): RowHit[] {
    return [...this.sorts.values()].flatMap((sort) => [...sort.values()]);
  }

  /** The keys that stand beside the person's, whose owners must be known before they are weighed. */
  get otherKeys(): KeyValue[] {
    return this.all.flatMap(({ strangers, loose }) => [...strangers, ...loose]);
  }

  /** The keys of the rows in which the person's own stands in a column that says who the row is about. */
  get companions(): KeyValue[] {
    const isFirm = ({ trace, column }: RowHit['found'][number]): boolean =>
      !trace.shared && trace.source !== 'learnt' && column !== undefined;
    return this.all.filter(({ found }) => found.some(isFirm)).flatMap(rivalsIn);
  }

  /** Marks the keys that are not the person's alone. */
  weighKeys(): void {
    for (const trace of this.person.traces) this.weigh(trace, this.all);
  }

  /** Learns the further keys in the person's rows. A key that is only learnt teaches no more. */
  learnKeys(): void {
    const { person, all } = this;
    for (const hit of all) {
      const isFirm = hit.found.some(({ trace, isWhole }) => isWhole && trace.source !== 'learnt');
      if (!isFirm || ownerOf(person, hit) !== 'theirs') continue;
      // A row that goes only because its shared key was asked for may be a relative's.
      if (!hit.isNamed && hit.found.every(({ trace }) => trace.shared)) continue;
      const keys = [...hit.strangers, ...hit.loose].filter((key) => !person.othersKeys.has(nameOf(key)));
      person.learn(keys, 'learnt');
    }
  }

  private weigh(trace: Trace, all: RowHit[]): void {
    const alone = all.filter(
      ({ found, isNamed }) => found.every((place) => place.trace === trace) && !isNamed,
    );
    const count = (rows: RowHit[], keysIn: (row: RowHit) => KeyValue[]): number =>
      new Set(rows.map((row) => keysIn(row).map(nameOf).join()).filter(Boolean)).size;
    const rivals = count(alone, rivalsIn);
    if (rivals > 1) trace.cited = true;

    if (trace.source === 'learnt') {
      const isAFriends = alone.flatMap(rivalsIn).some((key) => this.person.othersKeys.has(nameOf(key)));
      if (rivals > 1 || isAFriends) this.person.share(trace, rivals);
    } else {
      const asOwn = alone.filter(({ found }) => found.some(({ column }) => column?.field === trace.field));
      const people = count(asOwn, ({ strangers }) => strangers);
      if (people > LARGEST_FAMILY) this.person.share(trace, people);
    }
  }
}
