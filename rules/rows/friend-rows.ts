import { Fault, isFault } from '../../vocabulary/faults.js';
import type { Reading } from '../cells/read.js';
import {
  applyTo,
  type Edit,
  holdsAttributes,
  isCustom,
  type StoredFriend,
} from '../changes/stored-values.js';
import type { Mapping } from '../plan/plan.js';
import { type Asked, type Combiner, combinerFor, type Duplicates, type Given } from './combiners.js';

/** Why none of a friend's rows goes in. */
export type Objection =
  | { to: 'all'; fault: Fault }
  /** The row has a fault of its own, and the others wait for it. With `doubt`, it only may be this friend's. */
  | { to: 'row'; row: number; doubt?: true }
  | { to: 'conflict'; position: number; rows: [number, number] };

const DAMAGED_ATTRIBUTES: Objection = { to: 'all', fault: new Fault('write_rejected.attributes') };
const SEVERAL_ROWS: Objection = { to: 'all', fault: new Fault('duplicate_key') };

/** What all the rows of one friend ask for, in memory that does not grow with them. They go in together or not at all. */
export class FriendRows {
  rowCount = 0;
  objection: Objection | undefined;
  /** The targets that are left alone under `skip_cell`, by position, each with its first bad row. */
  withheld: Map<number, number> | undefined;
  /** The targets whose stored value cannot take what is asked, by position. */
  misfits: Map<number, Fault> | undefined;
  /** One for each mapping. Complete once `close` has run. */
  asked: Asked[] = [];

  private firstRow = 0;
  /** Most friends have one row, and never need these. */
  private combiners: Combiner[] | undefined;

  constructor(
    private readonly mappings: Mapping[],
    private readonly duplicates: Duplicates,
  ) {}

  add(row: number, readings: Reading[]): void {
    const values = readings.some(isFault) ? this.withoutFaults(row, readings) : (readings as Asked[]);
    if (++this.rowCount === 1) {
      this.firstRow = row;
      this.asked = values;
      return;
    }
    if (!this.combiners) {
      this.combiners = this.mappings.map((mapping) => combinerFor(mapping, this.duplicates));
      combineInto(this.combiners, this.firstRow, this.asked);
    }
    combineInto(this.combiners, row, values);
  }

  /** The earliest such row is the one that messages name, in whatever order they come. */
  holdBack(row: number, doubt?: true): void {
    if (this.objection?.to !== 'row' || row < this.objection.row) this.objection = { to: 'row', row, doubt };
  }

  /** After the last row. False if the friend is not to be written. */
  close(): boolean {
    if (this.combiners) {
      this.asked = this.combiners.map((combiner, position) =>
        this.withheld?.has(position) ? undefined : combiner.result()?.value,
      );
      this.objection ??= this.duplicates === 'reject' ? SEVERAL_ROWS : firstConflict(this.combiners);
    }
    return this.objection === undefined;
  }

  get hasRowsToLog(): boolean {
    return Boolean(this.objection ?? this.withheld ?? this.misfits);
  }

  /** The row that a target's value comes from. */
  rowOf(position: number): number {
    return this.combiners?.[position]?.result()?.row ?? this.firstRow;
  }

  /** Undefined if the friend would not change. May be asked again, and the last answer stands. */
  decide(friend: StoredFriend): Edit | undefined {
    const { mappings, asked } = this;
    this.objection = this.misfits = undefined;
    if (
      !holdsAttributes(friend) &&
      mappings.some((mapping, at) => isCustom(mapping) && asked[at] !== undefined)
    ) {
      this.objection = DAMAGED_ATTRIBUTES;
      return undefined;
    }
    const values = mappings.map((mapping, position) => {
      const to = applyTo(mapping, friend.values[position] ?? null, asked[position]);
      if (!(to instanceof Fault)) return to;
      this.misfits = (this.misfits ?? new Map()).set(position, to);
      if (mapping.onInvalid !== 'skip_cell') this.holdBack(this.rowOf(position));
      return undefined;
    });
    return !this.objection && values.some((value) => value !== undefined) ? { friend, values } : undefined;
  }

  private withoutFaults(row: number, readings: Reading[]): Asked[] {
    return readings.map((reading, position) => {
      if (!(reading instanceof Fault)) return reading;
      if (this.mappings[position]?.onInvalid !== 'skip_cell') this.holdBack(row);
      else
        this.withheld = (this.withheld ?? new Map()).set(
          position,
          Math.min(row, this.withheld?.get(position) ?? row),
        );
      return undefined;
    });
  }
}

function combineInto(combiners: Combiner[], row: number, values: Asked[]): void {
  values.forEach((value, position) => {
    if (value !== undefined) combiners[position]?.add({ row, value: value as Given['value'] });
  });
}

function firstConflict(combiners: Combiner[]): Objection | undefined {
  for (const [position, combiner] of combiners.entries()) {
    const rows = combiner.conflict?.();
    if (rows) return { to: 'conflict', position, rows };
  }
  return undefined;
}
