// What has been made from an upload.
import type { Spec } from '../vocabulary/spec.js';
import type { Job } from './cms/jobs.js';
import type { Sql, Transaction } from './database.js';
import { storeOptions } from './job-notes.js';
import type { Upload } from './uploads.js';

/** Makes requests that create something from the same upload take turns. */
export async function lockUpload(tx: Transaction, { id }: Upload): Promise<void> {
  await tx.run('select from friendmap.upload where id = $1 for update', [id]);
}

/** The language is no part of what a job writes. A job that has been checked on another sheet is another job. */
export function sameJob(
  sql: Sql,
  { accountId, path }: Upload,
  { uniqueKey, mappings, options = {} }: Spec,
): Promise<{ id: number } | undefined> {
  return sql.first(
    `select id from ${sql.cms('import_mapping_job')} job left join friendmap.job_note note on note.job_id = job.id
     where line_oa_id = $1::bigint and file_path = $2 and status <> 'failed'
       and unique_key::jsonb = $3 and mappings::jsonb = $4
       and coalesce(note.options, '{}') - 'language' = $5::jsonb - 'language'
       and (note.options || note.check_options) ->> 'sheet' is not distinct from $5::jsonb ->> 'sheet'
     order by id`,
    [accountId, path, JSON.stringify(uniqueKey), JSON.stringify(mappings), options],
  );
}

/** The old spec's check goes with it. */
export async function replaceSpec(tx: Transaction, jobId: number, spec: Spec): Promise<void> {
  await tx.run(
    `update ${tx.cms('import_mapping_job')} set unique_key = $2, mappings = $3, validation = null, updated_at = now()
     where id = $1::bigint`,
    [jobId, JSON.stringify(spec.uniqueKey), JSON.stringify(spec.mappings)],
  );
  await storeOptions(tx, jobId, spec.options ?? {});
}

export async function uploadIdOf(sql: Sql, { accountId, filePath }: Job): Promise<string | undefined> {
  const text = 'select id from friendmap.upload where account_id = $1 and path = $2 and not is_forgotten';
  return (await sql.first<{ id: string }>(text, [accountId, filePath]))?.id;
}
