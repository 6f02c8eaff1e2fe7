// The lines of an error log that could not be stored yet.
import { textArray } from '../bulk.js';
import type { Sql } from '../database.js';

export interface OwedPart {
  id: number;
  lines: string[];
  /** 1 if release 0.1.0 wrote them. */
  format: number;
}

export async function runsWithOwedRows(sql: Sql, accountId: number): Promise<number[]> {
  const text = `select id from friendmap.run
                where account_id = $1 and exists (select from friendmap.skipped where run_id = run.id)`;
  return (await sql.rows<{ id: number }>(text, [accountId])).map(({ id }) => id);
}

export async function* owedParts(sql: Sql, runId: number): AsyncGenerator<OwedPart> {
  const text =
    'select id, lines, format from friendmap.skipped where run_id = $1 and id > $2 order by id limit 1';
  for (
    let part = await sql.first<OwedPart>(text, [runId, 0]);
    part;
    part = await sql.first(text, [runId, part.id])
  )
    yield part;
}

export async function replaceOwedPart(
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
