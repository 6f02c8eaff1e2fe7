// Takes out of the CMS's rows what friendmap once put there. `updated_at` stays: the job has not changed.

import type { Sql } from '../database.js';
import { findJob } from './jobs.js';

export type Report = 'stats' | 'validation';

export async function removeFromReport(
  sql: Sql,
  jobId: number,
  report: Report,
  keys: string[],
): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set ${report} = ${report} - $2::text[]
     where id = $1::bigint and jsonb_typeof(${report}) = 'object' and ${report} ?| $2`,
    [jobId, keys],
  );
}

/** Only where the report has a text at that path. */
export async function replaceInReport(
  sql: Sql,
  jobId: number,
  report: Report,
  path: string[],
  text: string,
): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set ${report} = jsonb_set(${report}, $2, to_jsonb($3::text))
     where id = $1::bigint and jsonb_typeof(${report} #> $2) = 'string'`,
    [jobId, path, text],
  );
}

function recordsFor(report: Report) {
  return {
    findRow: findJob,
    async purgeRow(sql: Sql, { jobId }: { jobId: number }, sentence: string): Promise<void> {
      await removeFromReport(sql, jobId, report, ['changes', 'faultyValues', 'errorLogFault', 'held']);
      await replaceInReport(sql, jobId, report, ['error', 'message'], sentence);
    },
  };
}

export const JOB_RECORDS = { import: recordsFor('stats'), dry_run: recordsFor('validation') };
