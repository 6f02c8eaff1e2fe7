import Big from 'big.js';
import { Fault, isFault } from '../../vocabulary/faults.js';
import type { Reading } from '../cells/read.js';
import { type MemoryEntry, NOTHING_REMEMBERED, type Remembered } from '../changes/memory.js';
import {
  applyTo,
  type Edit,
  holdsAttributes,
  isCustom,
  type Stored,
  type StoredFriend,
} from '../changes/stored-values.js';
import type { LeftOut } from '../orders/where.js';
import type { Mapping } from '../plan/plan.js';
import type { Row } from '../table.js';
import { type Asked, type Combiner, combinerFor, type Duplicates, type Given } from './combiners.js';
import type { RowReader } from './row-reader.js';

/** Why none of a friend's rows goes in. */
export type Objection =
  | { to: 'all'; fault: Fault; position?: number }
  /** The row has a fault of its own, and the others wait for it. With `doubt`, it only may be this friend's. */
  | { to: 'row'; row: number; doubt?: true }
  | { to: 'conflict'; position: number; rows: [number, number] };

const ALREADY_ADDED = new Fault('already_added');

const DAMAGED_ATTRIBUTES: Objection = { to: 'all', fault: new Fault('write_rejected.attributes') };
const SEVERAL_ROWS: Objection = { to: 'all', fault: new Fault('duplicate_key') };

/** What all the rows of one friend ask for, in memory that does not grow with them. They go in together or not at all. */
export class FriendRows {
  rowCount = 0;
  /** Its rows that `where` leaves out, which are not among `rowCount`. */
  leftOutCount = 0;
  /** Some row that `where` keeps is surely this friend's. */
  isMatched = false;
  /** What is stored is newer, so its rows are left out. */
  isOlder = false;
  /** By position: what the memory is to hold if the friend goes in. */
  toRemember: Map<number, MemoryEntry[]> | undefined;
  objection: Objection | undefined;
  /** The targets that are left alone under `skip_cell`, by position, each with its first bad row. */
  withheld: Map<number, number> | undefined;
  /** The targets whose stored value cannot take what is asked, by position. */
  misfits: Map<number, Fault> | undefined;
  /** One for each mapping. Complete once `close` has run. */
  asked: Asked[] = [];

  protected firstRow = 0;
  /** Most friends have one row, and never need these. */
  protected combiners: Combiner[] | undefined;
  private remembered: Map<number, Remembered> | undefined;

  constructor(
    protected readonly reader: RowReader,
    private readonly duplicates: Duplicates,
  ) {}

  protected get mappings(): Mapping[] {
    return this.reader.plan.mappings;
  }

  add({ number: row }: Row, readings: Reading[]): void {
    const values = this.withoutFaults(row, readings);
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

  leaveOut(_row: Row, _why: LeftOut): void {
    this.leftOutCount++;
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
    }
    if (this.rowCount > 1)
      this.objection ??= this.duplicates === 'reject' ? SEVERAL_ROWS : firstConflict(this.combiners);
    return this.objection === undefined && this.rowCount > 0;
  }

  /** After `close`: the friend has got `amount` from the job that this one corrects. It is NaN if no longer known. */
  passOver(position: number, amount: string): void {
    const asked = this.asked[position] as number | Big | undefined;
    if (asked === undefined) return;
    if (amount !== 'NaN' && new Big(amount).eq(asked)) this.asked[position] = undefined;
    else this.objection ??= { to: 'all', fault: ALREADY_ADDED, position };
  }

  /** After `close`: these purchases are to stay as they are remembered. */
  leavePurchases(_position: number, _ids: string[]): void {}

  /** Whether this cell of one of its rows matters. */
  counts(_row: Row, _position: number): boolean {
    return true;
  }

  /** After `close`: the ids of which `decide` must know what is remembered. */
  wantedMemory(_position: number): Iterable<string> | 'all' | undefined {
    return undefined;
  }

  recall(position: number, remembered: Remembered): void {
    this.remembered = (this.remembered ?? new Map()).set(position, remembered);
  }

  get hasRowsToLog(): boolean {
    return !this.isOlder && Boolean(this.objection ?? this.withheld ?? this.misfits);
  }

  /** The row that a target's value comes from. */
  rowOf(position: number): number {
    return this.combiners?.[position]?.result()?.row ?? this.firstRow;
  }

  /** Undefined if the friend would not change. May be asked again, and the last answer stands. */
  decide(friend: StoredFriend): Edit | undefined {
    const { mappings, asked } = this;
    this.objection = this.misfits = this.toRemember = undefined;
    if (this.isOlder) return undefined;
    if (
      !holdsAttributes(friend) &&
      mappings.some((mapping, at) => isCustom(mapping) && asked[at] !== undefined)
    ) {
      this.objection = DAMAGED_ATTRIBUTES;
      return undefined;
    }
    const values = mappings.map((mapping, position) => {
      const to = this.valueFor(mapping, position, friend.values[position] ?? null);
      if (!(to instanceof Fault)) return to;
      this.misfits = (this.misfits ?? new Map()).set(position, to);
      if (mapping.onInvalid !== 'skip_cell') this.holdBack(this.rowOf(position));
      return undefined;
    });
    return !this.objection && values.some((value) => value !== undefined) ? { friend, values } : undefined;
  }

  protected valueFor(mapping: Mapping, position: number, stored: Stored): Stored | undefined | Fault {
    return applyTo(mapping, stored, this.asked[position]);
  }

  protected recalled(position: number): Remembered {
    return this.remembered?.get(position) ?? NOTHING_REMEMBERED;
  }

  /** Notes the entries, unless the value that goes with them is refused. Gives that value. */
  protected remembering<To>(position: number, entries: MemoryEntry[], to: To): To {
    if (entries.length > 0 && !(to instanceof Fault))
      this.toRemember = (this.toRemember ?? new Map()).set(position, entries);
    return to;
  }

  protected withoutFaults(row: number, readings: Reading[]): Asked[] {
    if (!readings.some(isFault)) return readings as Asked[];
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

function firstConflict(combiners: Combiner[] = []): Objection | undefined {
  for (const [position, combiner] of combiners.entries()) {
    const rows = combiner.conflict?.();
    if (rows) return { to: 'conflict', position, rows };
  }
  return undefined;
}
