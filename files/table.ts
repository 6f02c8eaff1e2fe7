import type { FileHandle } from 'node:fs/promises';
import type { Row } from '../rules/table.js';
import { columnLetters } from '../rules/table.js';
import { columnName, isBlank } from '../rules/text.js';
import { JobError } from '../vocabulary/faults.js';
import { quoteAll } from '../words/quoting.js';
import { type Columns, readHeader } from './columns.js';
import { guessHeader } from './guess-header.js';
import { MAX_COLUMNS, tooManyColumns } from './limits.js';
import type { ReadOptions } from './options.js';
import {
  dataRows,
  emptyFile,
  HEADER_ROWS,
  openSource,
  otherSheetsHint,
  type Reading,
  type Source,
  subject,
} from './source.js';

export type { ReadOptions };

export interface Table {
  header: string[];
  /** The header's row, or 0 if the file has none. */
  headerRow: number;
  /** The sheet that is read, in a workbook. */
  sheet?: string;
  /** The file is an error log, and `header` is that of the file that it came from. */
  isLog: boolean;
  /** Where each column that was asked for is. */
  indexes: number[];
  /** The data rows, in order. */
  batches: AsyncIterable<Row[]>;
}

/** A row that may be the header. */
interface Candidate extends Columns {
  reading: Reading;
  number: number;
  names: string[];
  missing: string[];
}

/** Finds the first row that holds all of `columns`, and streams the rows below it. */
export async function openTable(file: FileHandle, columns: string[], options: ReadOptions): Promise<Table> {
  const source = await openSource(file, options);
  const wanted = [...new Set(columns)];
  const best = bestCandidate(source, wanted);
  if (!best || best.missing.length > 0) throw noHeader(source, wanted, best);
  if (best.number > HEADER_ROWS) throw headerTooLow(best);
  if (best.header.length > MAX_COLUMNS) throw tooManyColumns(best.number);
  return {
    header: best.header,
    headerRow: best.number,
    sheet: source.sheet,
    isLog: best.isLog,
    indexes: columns.map((column) => onlyIndex(best, column)),
    batches: dataRows(source, best.reading, best.number + 1, best.shape),
  };
}

function bestCandidate({ readings, format }: Source, wanted: string[]): Candidate | undefined {
  const candidates = readings.flatMap((reading) =>
    reading.sample.map((row) => {
      const columns = readHeader(row, format);
      const names = columns.header.map(columnName);
      const missing = wanted.filter((column) => !names.includes(columnName(column)));
      return { ...columns, reading, number: row.number, names, missing };
    }),
  );
  return candidates.sort((a, b) => a.missing.length - b.missing.length || a.number - b.number)[0];
}

function onlyIndex({ names, number }: Candidate, column: string): number {
  const first = names.indexOf(columnName(column));
  const second = names.indexOf(columnName(column), first + 1);
  if (second < 0) return first;
  throw new JobError(
    'duplicate_column',
    `The header (row ${number}) names ${quoteAll([column])} twice, in columns ${columnLetters(first)} and ` +
      `${columnLetters(second)}. Rename or delete the one that should not be imported.`,
  );
}

function headerTooLow({ number }: Candidate): JobError {
  return new JobError(
    'missing_column',
    `The header is in row ${number}, but must be within the first ${HEADER_ROWS} rows. Delete the rows above it.`,
  );
}

function noHeader(source: Source, wanted: string[], best: Candidate | undefined): JobError {
  const nearest = best && best.missing.length < wanted.length ? best : undefined;
  const { sample, fault } = nearest?.reading ?? source.readings[0];
  if (fault && !nearest) return fault;
  const row = nearest
    ? sample.find(({ number }) => number === nearest.number)
    : guessHeader(sample, HEADER_ROWS);
  if (!row) return emptyFile(source);

  const missing = nearest?.missing ?? wanted;
  const found = readHeader(row, source.format).header.filter((name) => !isBlank(name));
  return new JobError(
    'missing_column',
    `${subject(source)} has no ${missing.length === 1 ? 'column' : 'columns'} named ${quoteAll(missing)}. ` +
      `Row ${row.number} has ${quoteAll(found)}. Correct the name in the file or in the mapping, ` +
      `and keep the header within the first ${HEADER_ROWS} rows.${otherSheetsHint(source)}`,
  );
}
