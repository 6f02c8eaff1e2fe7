// Puts a job's fixes in the place of their cells, before anything reads them.
import { JobError } from '../../vocabulary/faults.js';
import type { Fix } from '../../vocabulary/spec.js';
import { clip } from '../../words/quoting.js';
import type { Row } from '../table.js';
import { columnName } from '../text.js';

export class Fixes {
  /** By row number, then by the column's index. */
  private readonly byRow = new Map<number, Map<number, Fix>>();

  /** Throws a JobError for a column that the header lacks, and for a cell that is fixed twice. */
  constructor(
    private readonly fixes: Fix[],
    header: string[],
  ) {
    const names = header.map(columnName);
    for (const fix of fixes) {
      const name = columnName(fix.csvColumn);
      const index = names.indexOf(name);
      if (index < 0 || index !== names.lastIndexOf(name))
        throw new JobError('invalid_mapping.fix_column', cellOf(fix));
      const ofRow = this.byRow.get(fix.row) ?? new Map<number, Fix>();
      if (ofRow.has(index)) throw new JobError('invalid_mapping.fixed_twice', cellOf(fix));
      this.byRow.set(fix.row, ofRow.set(index, fix));
    }
  }

  /** For some of a file's rows. */
  mend(rows: Row[]): Row[] {
    return rows.map((row) => {
      const ofRow = this.byRow.get(row.number);
      return ofRow ? mended(row, ofRow) : row;
    });
  }

  /** For all of them. After the last, it throws a JobError if a fix has met no row. */
  async *mendAll(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
    const unmet = new Set(this.byRow.keys());
    for await (const rows of batches) {
      for (const { number } of rows) unmet.delete(number);
      yield this.mend(rows);
    }
    const stray = this.fixes.find(({ row }) => unmet.has(row));
    if (stray) throw new JobError('invalid_mapping.fix_row', cellOf(stray));
  }
}

function cellOf({ row, csvColumn }: Fix): { row: number; column: string } {
  return { row, column: clip(csvColumn) };
}

function mended(row: Row, fixes: Map<number, Fix>): Row {
  const length = Math.max(row.cells.length, Math.max(...fixes.keys()) + 1);
  const cells = Array.from({ length }, (_, index) => fixes.get(index)?.value ?? row.cells[index] ?? '');
  const logged = row.marks?.logged;
  if (!logged) return { ...row, cells };
  // Like a cell that was edited in the log, it asks to be written again.
  const written = logged.written.filter((index) => !fixes.has(index));
  return { ...row, cells, marks: { ...row.marks, logged: { ...logged, written } } };
}
