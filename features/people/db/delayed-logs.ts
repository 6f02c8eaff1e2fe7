// The rows of an error log that could not be stored yet.
import type { Database, Sql } from '../../../db/database.js';
import { saveSkipped, unpackSkipped } from '../../../db/reports/skipped.js';
import type { SkippedRow } from '../../../rules/rows/skipped-row.js';

export async function runsWithSkippedRows(sql: Sql, accountId: number): Promise<number[]> {
  const text = `select id from friendmap.run
                where account_id = $1 and exists (select from friendmap.skipped where run_id = run.id)`;
  return (await sql.rows<{ id: number }>(text, [accountId])).map(({ id }) => id);
}

/** Newest first, so that a part which is replaced meanwhile does not come again. */
export async function* delayedParts(
  sql: Sql,
  runId: number,
): AsyncGenerator<{ id: number; rows: SkippedRow[] }> {
  const text =
    'select id, records from friendmap.skipped where run_id = $1 and id < $2 order by id desc limit 1';
  for (let before = Number.MAX_SAFE_INTEGER; ; ) {
    const part = await sql.first<{ id: number; records: string }>(text, [runId, before]);
    if (!part) return;
    before = part.id;
    yield { id: part.id, rows: [...unpackSkipped(part.records)] };
  }
}

export function replaceDelayedPart(
  db: Database,
  runId: number,
  id: number,
  rows: SkippedRow[],
): Promise<void> {
  return db.transaction(async (tx) => {
    if (await tx.run('delete from friendmap.skipped where id = $1', [id])) await saveSkipped(tx, runId, rows);
  });
}
