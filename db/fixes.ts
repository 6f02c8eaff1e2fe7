// Fixes are customers' data. They reach a workflow through Postgres, and go after as long as a run's cells do.

import type { Fix } from '../vocabulary/spec.js';
import type { Sql } from './database.js';
import { OLDEST_KEPT } from './runs/retention.js';

/** Gives the id for the workflow's input. */
export async function keepSentFixes(sql: Sql, jobId: number, fixes: Fix[]): Promise<number> {
  const text = 'insert into friendmap.sent_fixes (job_id, options) values ($1, $2) returning id';
  return (await sql.one<{ id: number }>(text, [jobId, { fixes }])).id;
}

/** None once they have expired or been forgotten. */
export async function sentFixes(sql: Sql, jobId: number, id: number): Promise<{ fixes?: Fix[] }> {
  const text = 'select options from friendmap.sent_fixes where job_id = $1 and id = $2';
  return (await sql.first<{ options: { fixes?: Fix[] } }>(text, [jobId, id]))?.options ?? {};
}

/** A run's own copy goes with the run. */
export async function dropExpiredFixes(sql: Sql): Promise<void> {
  await sql.run(`delete from friendmap.sent_fixes where sent_at < ${OLDEST_KEPT}`);
  await sql.run(
    `update friendmap.job_note set options = options - 'fixes', check_options = check_options - 'fixes'
     where noted_at < ${OLDEST_KEPT} and (options ? 'fixes' or check_options ? 'fixes')`,
  );
}
