import type { FileHandle } from 'node:fs/promises';
import type { Row, RowMarks } from '../rules/table.js';
import { JobError } from '../vocabulary/faults.js';
import type { Place } from '../words/en/files.js';
import { clip } from '../words/quoting.js';
import { csvParsings, hasMoreRowsThan } from './csv/parsings.js';
import { chooseEncoding, readText } from './encoding.js';
import { detectFormat, type Format } from './format.js';
import {
  MAX_COLUMNS,
  MAX_FILE_BYTES,
  MAX_ROWS,
  PREVIEW_BYTES,
  tooManyBytes,
  tooManyColumns,
  tooManyRows,
} from './limits.js';
import { listNames } from './names.js';
import type { ReadOptions } from './options.js';
import { lengthOf, likeliestFirst, type Parsing, takeSample } from './sample.js';
import { sheetReader } from './xlsx/sheet.js';
import { openWorkbook } from './xlsx/workbook.js';

export { HEADER_ROWS, type Parsing } from './sample.js';

export interface Source {
  format: Format;
  sheets: string[];
  visibleSheets?: string[];
  /** The sheet that is read, in a workbook. */
  sheet?: string;
  options: ReadOptions;
  /** The likeliest first. */
  parsings: [Parsing, ...Parsing[]];
  /** Whether a quick look, without parsing, shows more than this many rows. */
  exceeds?: (rows: number) => Promise<boolean>;
}

export async function openSource(
  file: FileHandle,
  options: ReadOptions,
  purpose: 'import' | 'preview' = 'import',
): Promise<Source> {
  const { signal, headerRow } = options;
  signal?.throwIfAborted();
  const { size } = await file.stat();
  if (size > MAX_FILE_BYTES) throw tooManyBytes();
  const format = await detectFormat(file, options);
  if (format === 'xlsx') {
    const workbook = await openWorkbook(file, options);
    const parsing = await takeSample(sheetReader(workbook, signal), headerRow);
    // A preview still lists the sheets.
    if (parsing.fault && purpose === 'import') throw parsing.fault;
    const { sheets, visibleSheets, sheet } = workbook;
    return { format, sheets, visibleSheets, sheet, options, parsings: [parsing] };
  }

  const end = purpose === 'preview' ? PREVIEW_BYTES : Infinity;
  const encoding = await chooseEncoding(file, options, end);
  // A bad byte far down is better found while the user can still choose an encoding.
  if (purpose === 'preview') for await (const _text of readText(file, encoding, signal, end));
  const parsings: Parsing[] = [];
  for (const read of await csvParsings(file, encoding, options)) {
    const parsing = await takeSample(read, headerRow);
    if (parsing.fault?.fault.code === 'file_too_large.rows') throw parsing.fault;
    if (parsing.sample.length === 0 && !parsing.fault)
      return { format, sheets: [], options, parsings: [parsing] };
    parsings.push(parsing);
  }
  const ranked = likeliestFirst(parsings, headerRow);
  const { sample } = ranked[0];
  const meanLength = sample.reduce((sum, row) => sum + lengthOf(row), 0) / sample.length;
  const exceeds = async (rows: number): Promise<boolean> =>
    size / meanLength > rows / 2 && hasMoreRowsThan(rows, readText(file, encoding, signal));
  return { format, sheets: [], options, parsings: ranked, exceeds };
}

export type Shape = (row: Row) => Row | undefined;

/** The rows from number `first` on, each passed through `shape`. Throws past a limit, or if there are none. */
export async function* dataRows(
  source: Source,
  parsing: Parsing,
  first: number,
  shape: Shape = (row) => row,
): AsyncGenerator<Row[]> {
  if (await source.exceeds?.(first - 1 + MAX_ROWS)) throw tooManyRows();
  let count = 0;
  for await (const batch of parsing.read()) {
    const rows = shapeRows(source, batch, first, shape);
    count += rows.length;
    if (count > MAX_ROWS) throw tooManyRows();
    if (rows.length > 0) yield rows;
  }
  if (count === 0) throw onlyHeader(source);
}

export function shapeRows({ options }: Source, batch: Row[], first: number, shape: Shape): Row[] {
  const rows: Row[] = [];
  for (const read of batch) {
    const row = read.number >= first && shape(read);
    if (!row) continue;
    if (row.cells.length > MAX_COLUMNS) throw tooManyColumns(row.number);
    rows.push(row.marks?.hidden && options.hiddenRows === 'import' ? withoutMark(row, 'hidden') : row);
  }
  return rows;
}

export function withoutMark({ marks: { ...marks } = {}, ...row }: Row, mark: keyof RowMarks): Row {
  delete marks[mark];
  return Object.keys(marks).length > 0 ? { ...row, marks } : row;
}

export function emptyFile(source: Source): JobError {
  return new JobError('empty_file.blank', placeOf(source));
}

export function onlyHeader(source: Source): JobError {
  return new JobError('empty_file.only_header', placeOf(source));
}

export function placeOf({ sheet, sheets }: Source): Place {
  if (sheet === undefined) return {};
  const others = sheets.filter((name) => name !== sheet);
  return { sheet: clip(sheet), ...(others.length > 0 && { others: listNames(others) }) };
}
