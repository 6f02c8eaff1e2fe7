import type { FileHandle } from 'node:fs/promises';
import type { Row } from '../rules/table.js';
import { JobError } from '../vocabulary/faults.js';
import { quoteAll } from '../words/quoting.js';
import { csvReadings, hasMoreRowsThan } from './csv.js';
import { checkEncoding, chooseEncoding, readText } from './encoding.js';
import { detectFormat, type Format } from './format.js';
import {
  MAX_COLUMNS,
  MAX_FILE_BYTES,
  MAX_ROWS,
  tooManyBytes,
  tooManyColumns,
  tooManyRows,
} from './limits.js';
import type { ReadOptions } from './options.js';
import { readSheet } from './xlsx/sheet.js';
import { openWorkbook } from './xlsx/workbook.js';

/** The header is among this many rows, as a spreadsheet numbers them. */
export const HEADER_ROWS = 20;
export const PREVIEW_ROWS = 10;
const PREVIEW_ENCODING_BYTES = 64 * 1024 ** 2;

/** One way to cut the file into rows. It holds nothing open unless it is being iterated. */
export interface Reading {
  /** The first rows that are not blank. */
  sample: Row[];
  /** What cut the sample short. With another separator, it may be no fault at all. */
  fault?: JobError;
  /** Every row that is not blank, from the top. */
  read: () => AsyncIterable<Row[]>;
}

export interface Source {
  format: Format;
  sheets: string[];
  /** The sheet that is read, in a workbook. */
  sheet?: string;
  /** The likeliest first. */
  readings: [Reading, ...Reading[]];
  /** Whether a quick look, without parsing, shows more than this many rows. */
  exceeds?: (rows: number) => Promise<boolean>;
}

export async function openSource(
  file: FileHandle,
  options: ReadOptions,
  purpose: 'import' | 'preview' = 'import',
): Promise<Source> {
  options.signal?.throwIfAborted();
  const { size } = await file.stat();
  if (size > MAX_FILE_BYTES) throw tooManyBytes('as saved');
  const format = await detectFormat(file, options);
  if (format === 'xlsx') {
    const workbook = await openWorkbook(file, options);
    const reading = await takeSample(() => readSheet(workbook, options.signal));
    if (reading.fault) throw reading.fault;
    return { format, sheets: workbook.sheets, sheet: workbook.sheet, readings: [reading] };
  }

  const end = purpose === 'preview' ? PREVIEW_ENCODING_BYTES : Infinity;
  const encoding = await chooseEncoding(file, options, end);
  if (purpose === 'preview') await checkEncoding(file, encoding, end, options.signal);
  const readings: Reading[] = [];
  for (const read of await csvReadings(file, encoding, options)) readings.push(await takeSample(read));
  const ranked = likeliestFirst(readings);
  const { sample } = ranked[0];
  const exceeds = async (rows: number): Promise<boolean> =>
    size / meanLength(sample) > rows / 2 && hasMoreRowsThan(rows, readText(file, encoding, options.signal));
  return { format, sheets: [], readings: ranked, exceeds };
}

/** The rows from number `first` on, each passed through `shape`, within the limits. Never none. */
export async function* dataRows(
  source: Source,
  reading: Reading,
  first: number,
  shape: (row: Row) => Row | undefined = (row) => row,
): AsyncGenerator<Row[]> {
  if (await source.exceeds?.(first - 1 + MAX_ROWS)) throw tooManyRows();
  let count = 0;
  for await (const batch of reading.read()) {
    const rows: Row[] = [];
    for (const read of batch) {
      const row = read.number >= first && shape(read);
      if (!row) continue;
      if (row.cells.length > MAX_COLUMNS) throw tooManyColumns(row.number);
      rows.push(row);
    }
    count += rows.length;
    if (count > MAX_ROWS) throw tooManyRows();
    if (rows.length > 0) yield rows;
  }
  if (count === 0) throw emptyFile(source, 'has no rows below its header');
}

export function emptyFile(source: Source, lack = 'is empty'): JobError {
  const cure = otherSheetsHint(source) || ' Check that you saved and chose the right file.';
  return new JobError('empty_file', `${subject(source)} ${lack}.${cure}`);
}

/** What a message calls the table, at the start of a sentence. */
export function subject({ sheet }: Source): string {
  return sheet === undefined ? 'The file' : `The sheet ${quoteAll([sheet])}`;
}

export function otherSheetsHint({ sheet, sheets }: Source): string {
  const others = sheets.filter((name) => name !== sheet);
  return others.length === 0 ? '' : ` If the table is on another sheet, choose it: ${quoteAll(others)}.`;
}

async function takeSample(read: Reading['read']): Promise<Reading> {
  const sample: Row[] = [];
  try {
    for await (const batch of read()) {
      sample.push(...batch.slice(0, HEADER_ROWS + PREVIEW_ROWS - sample.length));
      if (sample.length === HEADER_ROWS + PREVIEW_ROWS) break;
    }
    return { sample, read };
  } catch (error) {
    if (!(error instanceof JobError) || error.code === 'unreadable_encoding') throw error;
    return { sample, read, fault: error };
  }
}

function meanLength(rows: Row[]): number {
  return rows.reduce((sum, { cells }) => sum + cells.join().length + 1, 0) / rows.length;
}

/** The right separator cuts many rows into the same number of cells. */
function likeliestFirst(readings: Reading[]): Source['readings'] {
  const blank = readings.find(({ sample, fault }) => sample.length === 0 && !fault);
  if (blank) return [blank];
  const scored = readings.map((reading) => {
    const widths = reading.sample.map((row) => row.cells.length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    // A separator that trips over a quote has at least met one at the start of a cell.
    return {
      reading,
      score: widths.length + alike + (reading.fault ? 0.5 : 0),
      width: Math.max(0, ...widths),
    };
  });
  scored.sort((a, b) => b.score - a.score || b.width - a.width);
  return scored.map(({ reading }) => reading) as Source['readings'];
}
