// Reads an error log as friendmap stored it. A log that someone uploads is read as any other file.
import { pipeline, type Readable } from 'node:stream';
import { parse } from 'csv-parse';
import type { SkippedRow } from '../../rules/rows/skipped-row.js';
import { cellText } from '../../rules/table.js';
import type { Reason } from '../../vocabulary/faults.js';
import { ErrorLog } from './read.js';
import type { SkippedRows } from './write.js';

type WordedRow = SkippedRow & { message: string };

export async function readLog(bytes: Readable): Promise<SkippedRows<WordedRow>> {
  // The parser fails with the error that the callback would get.
  const parser = pipeline(
    bytes,
    parse({ bom: true, relax_column_count: true, relax_quotes: true }),
    () => {},
  );
  const records: AsyncIterableIterator<string[]> = parser[Symbol.asyncIterator]();
  const log = ErrorLog.under((await records.next()).value ?? []);

  async function* batches(): AsyncGenerator<WordedRow[]> {
    for await (const record of records) {
      if (!log) return;
      const { own, row, reason, message, notes } = log.split(record);
      yield [{ number: Number(row), cells: own.map(cellText), reason: reason as Reason, message, notes }];
    }
  }
  return { header: log?.header ?? [], batches: batches() };
}

/** Passes each row through `edit`, and drops those for which it gives nothing. */
export async function* editRows(
  batches: SkippedRows['batches'],
  edit: (row: SkippedRow) => SkippedRow | undefined,
): SkippedRows['batches'] {
  for await (const rows of batches) yield [...rows].flatMap((row) => edit(row) ?? []);
}
