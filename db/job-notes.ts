// A job's options, which the CMS's row has no place for.
import type { JobOptions } from '../vocabulary/spec.js';
import type { Sql } from './database.js';

/** Undefined for a job whose options have only ever come in the queue's messages. */
export async function storedOptions(sql: Sql, jobId: number): Promise<JobOptions | undefined> {
  const text = 'select options || check_options as options from friendmap.job_note where job_id = $1';
  return (await sql.first<{ options: JobOptions }>(text, [jobId]))?.options;
}
