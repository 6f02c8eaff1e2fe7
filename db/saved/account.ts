// What an account's saved imports keep of its customers.
import type { Sql } from '../database.js';

const OF_ACCOUNT = `friendmap.saved_file file join friendmap.saved_import saved on saved.id = file.saved_id
                    where saved.account_id = $1`;

/** A job that is held, or waits for its check or its import: its file may yet go in. */
export async function heldJobOf(sql: Sql, accountId: number): Promise<number | undefined> {
  const held = await sql.first<{ jobId: number }>(
    `select job_id as "jobId" from ${OF_ACCOUNT} and file.state <> 'ended' and exists (
       select from ${sql.cms('import_mapping_job')} job where job.id = file.job_id and job.status = 'pending')
     order by file.id limit 1`,
    [accountId],
  );
  return held?.jobId;
}

/** The shop's own files in watched folders. Each job has read a copy, which is an upload. */
export function watchedFilesOf(sql: Sql, accountId: number): Promise<{ jobId: number; path: string }[]> {
  return sql.rows(
    `select job_id as "jobId", origin ->> 'path' as path from ${OF_ACCOUNT} and origin is not null and job_id is not null
     order by file.id`,
    [accountId],
  );
}
