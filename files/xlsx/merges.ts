import type { Cell, Row } from '../../rules/table.js';
import { JobError } from '../../vocabulary/faults.js';
import { MAX_CELLS, MAX_ROWS, tooManyRows } from '../limits.js';

/** They take 32 MB, and under a second to sort. */
const MAX_RANGES = 4_000_000;
const ROW_BITS = 26;
const COLUMN_BITS = 11;

interface Range {
  first: number;
  last: number;
  column: number;
}

/** A sheet's ranges that are merged downwards, each by its first column and packed into eight bytes. */
export class MergedRanges {
  private packed = new BigUint64Array(64);
  private count = 0;

  add({ first, last, column }: Range): void {
    if (last <= first || column >= MAX_CELLS) return;
    if (last > 2 * MAX_ROWS) throw tooManyRows();
    if (this.count === MAX_RANGES) throw new JobError('file_too_large.merges');
    if (this.count === this.packed.length) {
      const larger = new BigUint64Array(2 * this.count);
      larger.set(this.packed);
      this.packed = larger;
    }
    const rest = BigInt(last * 2 ** COLUMN_BITS + column);
    this.packed[this.count++] = (BigInt(first) << BigInt(ROW_BITS + COLUMN_BITS)) | rest;
  }

  /** By their first rows. A workbook lists them in any order. */
  sort(): void {
    this.packed = this.packed.subarray(0, this.count).sort();
  }

  at(index: number): Range | undefined {
    const packed = this.packed[index];
    if (packed === undefined) return undefined;
    const rest = Number(BigInt.asUintN(ROW_BITS + COLUMN_BITS, packed));
    const first = Number(packed >> BigInt(ROW_BITS + COLUMN_BITS));
    return { first, last: Math.floor(rest / 2 ** COLUMN_BITS), column: rest % 2 ** COLUMN_BITS };
  }
}

/** Gives each merged range's value to all of its rows, as the sheet's rows pass by in order. */
export class MergeFiller {
  /** The ranges that the newest row lies in, by column. */
  private readonly open = new Map<number, Range & { value: Cell }>();
  private passed = 0;
  private upcoming: Range | undefined;
  private number = 0;

  constructor(private readonly ranges: MergedRanges) {
    this.upcoming = ranges.at(0);
  }

  /** The rows before `number` that have only merged cells, which a workbook may leave out. */
  *absentRows(number: number): Generator<Row> {
    while (this.open.size > 0 && this.number + 1 < number)
      yield this.fill({ number: this.number + 1, cells: [] });
  }

  fill(row: Row): Row {
    const { number, cells } = row;
    this.number = number;
    for (; this.upcoming && this.upcoming.first <= number; this.upcoming = this.ranges.at(++this.passed)) {
      const { first, last, column } = this.upcoming;
      const value = first === number ? (cells[column] ?? '') : '';
      if (last >= number) this.open.set(column, { first, last, column, value });
    }
    if (this.open.size === 0) return row;

    const merged: Record<number, number> = {};
    for (const { first, last, column, value } of this.open.values()) {
      if (last === number) this.open.delete(column);
      // LibreOffice keeps what the covered cells held, which nobody can see, so a blank is given too.
      while (cells.length < column) cells.push('');
      cells[column] = value;
      merged[column] = first;
    }
    return { ...row, marks: { ...row.marks, merged } };
  }
}
