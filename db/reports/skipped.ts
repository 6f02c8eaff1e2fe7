// A run's skipped rows, until its error log is stored. Each is a packed record: number, reason, message, notes, cells.
import type { SkippedRow } from '../../rules/rows/skipped-row.js';
import type { Reason } from '../../vocabulary/faults.js';
import { inBatches } from '../bulk.js';
import { packRecord, RECORD_SEPARATOR, unpackRecords } from '../chunks/packed.js';
import type { Transaction } from '../database.js';

const BYTES_PER_BATCH = 1 << 18;

export async function saveSkipped(tx: Transaction, runId: number, rows: Iterable<SkippedRow>): Promise<void> {
  const numbers: number[] = [];
  const records = Array.from(rows, ({ number, reason, message, notes, cells }) => {
    numbers.push(number);
    return packRecord([String(number), reason, JSON.stringify(message), notes, ...cells]);
  });
  if (records.length === 0) return;
  await tx.run('insert into friendmap.skipped (run_id, row_numbers, records) values ($1, $2, $3)', [
    runId,
    `{${numbers}}`,
    records.join(RECORD_SEPARATOR),
  ]);
}

export function unpackSkipped(records: string): Iterable<SkippedRow> {
  // Neighbours mostly have the same message, which is then parsed once.
  let last = { json: '', message: '' };
  return unpackRecords(records, (fields) => {
    const [number, reason, json = '', notes = ''] = fields as string[];
    if (json !== last.json) last = { json, message: JSON.parse(json) };
    const cells = fields.slice(4) as string[];
    return { number: Number(number), reason: reason as Reason, message: last.message, notes, cells };
  });
}

/** In file order. */
export async function* skippedRows(tx: Transaction, runId: number): AsyncGenerator<Iterable<SkippedRow>> {
  const batches = inBatches<{ records: string }>(
    tx,
    1,
    `select string_agg(record, '${RECORD_SEPARATOR}' order by number) as records
     from (
       select number, record, sum(octet_length(record)) over (order by number rows unbounded preceding) as bytes
       from (
         select unnest(row_numbers) as number, string_to_table(records, '${RECORD_SEPARATOR}') as record
         from friendmap.skipped where run_id = $1
       ) listed
     ) measured
     group by bytes / ${BYTES_PER_BATCH} order by bytes / ${BYTES_PER_BATCH}`,
    [runId],
  );
  for await (const batch of batches) for (const { records } of batch) yield unpackSkipped(records);
}
