// A job's options, which the CMS's row has no place for.
import { optionsToRun } from '../vocabulary/options.js';
import type { JobOptions } from '../vocabulary/spec.js';
import type { Sql } from './database.js';

/** Undefined for a job whose options have only ever come in the queue's messages. */
export async function storedOptions(sql: Sql, jobId: number): Promise<JobOptions | undefined> {
  const text =
    'select options as job, check_options as "checkRequest" from friendmap.job_note where job_id = $1';
  const stored = await sql.first<Record<'job' | 'checkRequest', JobOptions>>(text, [jobId]);
  return stored && optionsToRun(stored);
}

export async function storeOptions(sql: Sql, jobId: number, options: JobOptions): Promise<void> {
  await sql.run(
    `insert into friendmap.job_note (job_id, options) values ($1, $2)
     on conflict (job_id) do update set options = $2, check_options = '{}', noted_at = now()`,
    [jobId, options],
  );
}

/** They lie over the job's own until the next check, which takes them off again. */
export async function storeCheckOptions(sql: Sql, jobId: number, options: JobOptions): Promise<void> {
  await sql.run(
    `insert into friendmap.job_note (job_id, check_options) values ($1, $2)
     on conflict (job_id) do update set check_options = $2, noted_at = now()`,
    [jobId, options],
  );
}

/** friendmap has no right to delete the CMS's row, so it only leaves that out of its lists. */
export async function markDiscarded(sql: Sql, jobId: number): Promise<void> {
  await sql.run(
    `insert into friendmap.job_note (job_id, discarded) values ($1, true)
     on conflict (job_id) do update set discarded = true`,
    [jobId],
  );
}

export function isDiscarded(sql: Sql, jobId: number): Promise<boolean> {
  return sql.exists('select from friendmap.job_note where job_id = $1 and discarded', [jobId]);
}
