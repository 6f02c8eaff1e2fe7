// Reads an error log as friendmap stored it.
import { pipeline, type Readable } from 'node:stream';
import { parse } from 'csv-parse';
import { stringify } from 'csv-stringify';
import { cellText } from '../../rules/table.js';
import { FOR_SPREADSHEETS } from './formulas.js';
import { ErrorLog } from './read.js';

export interface SkippedRow {
  /** The file's own columns. */
  header: string[];
  row: number;
  reason: string;
  message: string;
  cells: string[];
  /** The indexes of the cells that the message is about. */
  faulty: number[];
}

// Each stream that is returned fails with the error that this would get.
const ignore = (): void => {};

function records(errorLog: Readable): Readable {
  return pipeline(errorLog, parse({ bom: true, relax_column_count: true, relax_quotes: true }), ignore);
}

export async function* readSkippedRows(errorLog: Readable): AsyncGenerator<SkippedRow> {
  let log: ErrorLog | undefined;
  for await (const record of records(errorLog)) {
    if (!log) {
      log = ErrorLog.under(record);
      continue;
    }
    const { own, row, reason, message, notes } = log.split(record);
    const cells = own.map(cellText);
    yield {
      header: log.header,
      row: Number(row),
      reason: cellText(reason),
      message,
      cells,
      faulty: notes.faulty,
    };
  }
}

/** The error log with only the rows that someone can correct. Its cells stay as they are, apostrophes and all. */
export function withoutNoMatch(errorLog: Readable): Readable {
  const write = stringify({ ...FOR_SPREADSHEETS, bom: true });
  return pipeline(records(errorLog), dropNoMatch, write, ignore);
}

async function* dropNoMatch(records: AsyncIterable<string[]>): AsyncGenerator<string[]> {
  let reasonAt: number | undefined;
  for await (const record of records) {
    reasonAt ??= record.lastIndexOf('import_reason');
    if (record[reasonAt] !== 'no_match') yield record;
  }
}
