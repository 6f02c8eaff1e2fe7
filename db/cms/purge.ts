// Takes out of the CMS's rows what friendmap once put there. `updated_at` stays: the job has not changed.
import type { Sql } from '../database.js';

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

export async function replaceNote(sql: Sql, importId: number, note: string): Promise<void> {
  const text = `update ${sql.cms('line_user_import')} set note = $2 where id = $1::bigint and note is not null`;
  await sql.run(text, [importId, note]);
}
