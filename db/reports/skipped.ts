import { inBatches, textArray } from '../bulk.js';
import type { Transaction } from '../database.js';

const BYTES_PER_PART = 1 << 20;

export async function saveSkipped(
  tx: Transaction,
  runId: number,
  rowNumbers: number[],
  lines: string[],
): Promise<void> {
  await tx.run('insert into friendmap.skipped (run_id, row_numbers, lines, format) values ($1, $2, $3, 2)', [
    runId,
    `{${rowNumbers}}`,
    textArray(lines),
  ]);
}

/** Rewrites the lines that release 0.1.0 stored for a run that has outlived it. */
export async function upgradeSkipped(
  tx: Transaction,
  runId: number,
  upgrade: (lines: string[]) => string[],
): Promise<void> {
  const text = 'select id, lines from friendmap.skipped where run_id = $1 and format = 1';
  for await (const batch of inBatches<{ id: number; lines: string[] }>(tx, 1, text, [runId])) {
    for (const { id, lines } of batch) {
      await tx.run('update friendmap.skipped set lines = $2, format = 2 where id = $1', [
        id,
        textArray(upgrade(lines)),
      ]);
    }
  }
}

/** The error log's lines in file order, about a megabyte at a time. */
export async function* skippedLines(tx: Transaction, runId: number): AsyncGenerator<string> {
  const parts = inBatches<{ lines: string }>(
    tx,
    1,
    `select string_agg(line, '' order by row_number) as lines
     from (
       select row_number, line, sum(octet_length(line)) over (order by row_number rows unbounded preceding) as bytes
       from (
         select unnest(row_numbers) as row_number, unnest(lines) as line from friendmap.skipped where run_id = $1
       ) listed
     ) measured
     group by bytes / ${BYTES_PER_PART} order by bytes / ${BYTES_PER_PART}`,
    [runId],
  );
  for await (const batch of parts) for (const { lines } of batch) yield lines;
}
