// What an account's saved imports keep of its customers.
import type { Sql } from '../../../db/database.js';

/** A job that is held, or waits for its check or its import: its file may yet go in. */
export async function heldJobOf(sql: Sql, accountId: number): Promise<number | undefined> {
  const held = await sql.first<{ jobId: number }>(
    `select job_id as "jobId" from friendmap.saved_file file join friendmap.saved_import saved on saved.id = file.saved_id
     where saved.account_id = $1 and file.state <> 'ended' and exists (
       select from ${sql.cms('import_mapping_job')} job where job.id = file.job_id and job.status = 'pending')
     order by file.id limit 1`,
    [accountId],
  );
  return held?.jobId;
}
