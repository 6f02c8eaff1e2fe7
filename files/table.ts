import type { FileHandle } from 'node:fs/promises';
import { columnLetters, type Row } from '../rules/table.js';
import { columnName } from '../rules/text.js';
import { JobError } from '../vocabulary/faults.js';
import { clip } from '../words/quoting.js';
import { type Candidate, findHeader, isFoundByNames } from './header/find.js';
import { shapeUnder } from './header/header.js';
import { refusingReorderedHeader } from './header/reordered.js';
import { MAX_COLUMNS, tooManyColumns } from './limits.js';
import type { ReadOptions } from './options.js';
import { dataRows, openSource, shapeRows } from './source.js';

export interface Table {
  header: string[];
  /** The header's row, or 0 if the file has none. */
  headerRow: number;
  /** The option `headerRow` names the row that the columns' names find anyway. */
  isHeaderRowNeedless?: true;
  /** The sheet that is read, in a workbook. */
  sheet?: string;
  /** The file is an error log, and `header` is that of the file that it came from. */
  isLog: boolean;
  /** Where each column that was asked for is. */
  indexes: number[];
  /** The first few hundred data rows. */
  sample(): Row[];
  /** The data rows, in order. */
  batches: AsyncIterable<Row[]>;
}

/** Finds the header that holds all of `columns`, the key's first, and streams the rows below it. */
export async function openTable(file: FileHandle, columns: string[], options: ReadOptions): Promise<Table> {
  const source = await openSource(file, options);
  const wanted = [...new Set(columns)];
  const found = await findHeader(source, wanted);
  const { header, isLog, parsing, row } = found;
  if (header.length > MAX_COLUMNS) throw tooManyColumns(row.number || 1);
  const indexes = columns.map((column) => onlyIndex(found, column));
  const shape = refusingReorderedHeader(shapeUnder(source, found, indexes), found, indexes[0] ?? 0);
  const sample = (): Row[] => shapeRows(source, parsing.sample, row.number + 1, shape);
  const batches = dataRows(source, parsing, row.number + 1, shape);
  const table: Table = {
    header,
    headerRow: row.number,
    sheet: source.sheet,
    isLog,
    indexes,
    sample,
    batches,
  };
  if (options.headerRow && !isLog && (await isFoundByNames(source, wanted, found)))
    table.isHeaderRowNeedless = true;
  return table;
}

function onlyIndex({ names, row }: Candidate, column: string): number {
  const name = columnName(column);
  const first = names.indexOf(name);
  const second = names.indexOf(name, first + 1);
  if (second < 0) return first;
  throw new JobError('duplicate_column', {
    row: row.number,
    name: clip(column),
    first: columnLetters(first),
    second: columnLetters(second),
  });
}
