// What a row alone would make of its friend, told before the whole file has been read.
import { isFault } from '../vocabulary/faults.js';
import { isCustom, type Stored } from './changes.js';
import { readsAlike } from './evidence.js';
import { addsNumbers, type Mapping, type Plan, type Value } from './plan.js';
import { RowReader } from './row-reader.js';
import { type Findings, Survey } from './survey.js';
import type { Layout, Row } from './table.js';

/** For each mapping, a stored value that the row would leave as it is. Undefined where that is any value. */
export type Wish = (Stored | undefined)[];

/** Whether a friend who already holds the values of the only row with their key is sure to be left alone. */
export function takesWishes({ also, mappings }: Plan): boolean {
  return (
    !also && !mappings.some((mapping) => addsNumbers(mapping) || mapping.mode === 'remove' || mapping.combine)
  );
}

/** Reads rows by what the file's first rows show of its habits. */
export class WishReader {
  private readonly reader: RowReader;

  constructor(plan: Plan, layout: Layout, firstRows: Row[]) {
    const survey = new Survey(plan, layout);
    for (const row of firstRows) if (!row.marks?.hidden) survey.see(row);
    this.reader = new RowReader(plan, layout, survey.findings());
  }

  /** Undefined for a row that has a fault or a mark, or gives nothing. */
  read(row: Row): Wish | undefined {
    if (row.marks || this.reader.isMalformed(row)) return undefined;
    const { mappings } = this.reader.plan;
    const readings = this.reader.read(row);
    if (readings.some(isFault) || readings.every((reading) => reading === undefined)) return undefined;
    return mappings.map((mapping, position) =>
      asStored(mapping, readings[position] as Value | null | undefined),
    );
  }

  /** The wishes of those rows that have one, each under its row's first key. */
  byKey(rows: Row[]): Map<string, Wish> {
    const wishes = new Map<string, Wish>();
    for (const row of rows) {
      const [[keys], wish] = [this.reader.readKeys(row.cells), this.read(row)];
      if (wish && Array.isArray(keys) && keys[0]) wishes.set(keys[0], wish);
    }
    return wishes;
  }

  /** False if a later row has shown another habit, so that some wishes may be wrong. */
  agreesWith({ padding, evidence }: Findings): boolean {
    const guessed = this.reader.findings;
    return (
      padding === guessed.padding &&
      evidence.every((whole, position) => readsAlike(whole, guessed.evidence[position] ?? {}))
    );
  }
}

/** As Postgres spells it. Any other spelling of the same value only sends its row the long way. */
function asStored(mapping: Mapping, value: Value | null | undefined): Stored | undefined {
  if (value === undefined || value === null) return value;
  if (!isCustom(mapping)) return String(value);
  return Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
    : JSON.stringify(value);
}
