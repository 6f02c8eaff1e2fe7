import { isNoValue } from '../../../rules/cells/signs.js';
import type { Cell, Exported, Row } from '../../../rules/table.js';
import { cleanText, columnName } from '../../../rules/text.js';
import { JobError } from '../../../vocabulary/faults.js';
import { clip } from '../../../words/quoting.js';

/** A file's first rows. */
export interface Sample {
  header: string[];
  /** 0 if the file has no header. */
  headerRow: number;
  isLog: boolean;
  exported?: Exported;
  rows: Row[];
}

export interface Column {
  /** As the file spells it. */
  name: string;
  index: number;
}

/** Enough to tell what a column holds. */
const JUDGED_CELLS = 40;

/** Those that a job could use: named, and only once. */
export function usableColumns({ header }: Sample): Column[] {
  const names = header.map(columnName);
  return names.flatMap((name, index) =>
    name !== '' && names.indexOf(name) === names.lastIndexOf(name)
      ? [{ name: cleanText(header[index] ?? ''), index }]
      : [],
  );
}

export function findColumn(columns: Column[], name: string): Column | undefined {
  const wanted = columnName(name);
  return columns.find((column) => columnName(column.name) === wanted);
}

export function requireColumn(columns: Column[], name: string): Column {
  const column = findColumn(columns, name);
  if (column) return column;
  const names = columns.map((usable) => clip(usable.name)).slice(0, 20);
  throw new JobError('missing_column.in_sample', { column: clip(name), columns: names });
}

/** Whether more than half of the column's first values pass. */
export function mostly({ rows }: Sample, { index }: Column, test: (cell: Cell) => boolean): boolean {
  const judged: Cell[] = [];
  for (const { cells } of rows) {
    const cell = cells[index];
    if (cell !== undefined && !isNoValue(cell) && judged.push(cell) === JUDGED_CELLS) break;
  }
  return judged.filter(test).length > judged.length / 2;
}

export function shareOf(count: number, { rows }: Sample): number {
  return count / Math.max(1, rows.length);
}
