// The lines of an error log that could not be stored yet.
import { textArray } from '../../../db/bulk.js';
import type { Sql } from '../../../db/database.js';

export interface DelayedPart {
  id: number;
  lines: string[];
  /** 1 if release 0.1.0 wrote them. */
  format: number;
}

export async function runsWithSkippedRows(sql: Sql, accountId: number): Promise<number[]> {
  const text = `select id from friendmap.run
                where account_id = $1 and exists (select from friendmap.skipped where run_id = run.id)`;
  return (await sql.rows<{ id: number }>(text, [accountId])).map(({ id }) => id);
}

export async function* delayedParts(sql: Sql, runId: number): AsyncGenerator<DelayedPart> {
  const text =
    'select id, lines, format from friendmap.skipped where run_id = $1 and id > $2 order by id limit 1';
  for (
    let part = await sql.first<DelayedPart>(text, [runId, 0]);
    part;
    part = await sql.first(text, [runId, part.id])
  )
    yield part;
}

export async function replaceDelayedPart(
  sql: Sql,
  id: number,
  rowNumbers: number[],
  lines: string[],
): Promise<void> {
  await sql.run('update friendmap.skipped set row_numbers = $2, lines = $3, format = 2 where id = $1', [
    id,
    `{${rowNumbers}}`,
    textArray(lines),
  ]);
}
