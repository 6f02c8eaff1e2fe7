// What an account has run, and the files that it has named.

import type { Sql } from '../../../db/database.js';
import { RUN_COLUMNS, type Run } from '../../../db/runs/runs.js';
import type { Upload } from '../../../db/uploads.js';
import type { Plan } from '../../../rules/plan/plan.js';
import { kindsWhere } from '../../../vocabulary/run-kinds.js';
import type { Heading } from '../rules/headings.js';
import { headingsIn } from '../rules/headings.js';

export interface PastRun extends Run {
  isPurged: boolean;
}

const PAST_RUNS = `select ${RUN_COLUMNS}, purged_at is not null as "isPurged" from friendmap.run`;

/** Oldest first. */
export function runsOfAccount(sql: Sql, accountId: number): Promise<PastRun[]> {
  return sql.rows(`${PAST_RUNS} where account_id = $1 order by id`, [accountId]);
}

export function runsById(sql: Sql, ids: number[]): Promise<PastRun[]> {
  return sql.rows(`${PAST_RUNS} where id = any($1) order by id`, [ids]);
}

export function unfinishedRunOf(sql: Sql, accountId: number): Promise<Run | undefined> {
  const text = `${PAST_RUNS} where account_id = $1 and state <> 'finished' and kind = any($2) order by id limit 1`;
  return sql.first(text, [accountId, kindsWhere(({ isChore }) => !isChore)]);
}

/** Whether the job has an import or a check whose 30 days are not over. */
export function hasKeptRun(sql: Sql, jobId: number): Promise<boolean> {
  const text = 'select from friendmap.run where job_id = $1 and kind = any($2) and purged_at is null';
  return sql.exists(text, [jobId, kindsWhere(({ report }) => report)]);
}

/** By job: the names of its file's columns, as far as its row and its runs have them. */
export async function headingsOfJobs(
  sql: Sql,
  accountId: number,
  only?: number,
): Promise<Map<number, Heading[]>> {
  const found = await sql.rows<{ job: number; spec: unknown; header: string[] | null }>(
    `select job_id as job, spec, layout -> 'header' as header
     from friendmap.run left join friendmap.staging on run_id = id
     where account_id = $1 and kind = any($2) and coalesce(job_id = $3, true)
     union all
     select id, json_build_array(unique_key, mappings), null from ${sql.cms('import_mapping_job')}
     where line_oa_id = $1::bigint and coalesce(id = $3, true)`,
    [accountId, kindsWhere(({ report }) => report), only],
  );
  const jobs = new Map<number, Heading[]>();
  for (const { job, spec, header } of found)
    jobs.set(job, [
      ...(jobs.get(job) ?? []),
      ...headingsIn(spec),
      ...(header ?? []).map((name) => ({ name })),
    ]);
  return jobs;
}

/** The custom attributes by which the account's jobs have found friends, as `custom.member_id`. */
export async function customKeysOf(sql: Sql, accountId: number): Promise<string[]> {
  const planned = await sql.rows<{ keys: Plan['key'][] }>(
    `select distinct jsonb_build_array(plan::jsonb -> 'key') || coalesce(plan::jsonb -> 'also', '[]') as keys
     from friendmap.run where account_id = $1 and plan is not null`,
    [accountId],
  );
  const given = await sql.rows<{ field: unknown }>(
    `select distinct jsonb_path_query(unique_key::jsonb, 'strict $.**.field', silent => true) as field
     from ${sql.cms('import_mapping_job')} where line_oa_id = $1::bigint`,
    [accountId],
  );
  const fields = [
    ...planned.flatMap(({ keys }) => keys.map(({ target }) => `${target.store}.${target.name}`)),
    ...given.map(({ field }) => String(field)),
  ];
  return [...new Set(fields.filter((field) => field.startsWith('custom.')))];
}

export function jobFilesOf(
  sql: Sql,
  accountId: number,
  path?: string,
): Promise<{ jobId: number; path: string }[]> {
  const text = `select id as "jobId", file_path as path from ${sql.cms('import_mapping_job')}
                where line_oa_id = $1::bigint and coalesce(file_path = $2, true) order by id`;
  return sql.rows(text, [accountId, path]);
}

export function uploadsOf(sql: Sql, accountId: number): Promise<(Upload & { uploadedAt: Date })[]> {
  const text = `select id, account_id as "accountId", path, file_name as "fileName", uploaded_at as "uploadedAt"
                from friendmap.upload where account_id = $1 and not is_forgotten order by uploaded_at`;
  return sql.rows(text, [accountId]);
}

export async function fileNamesOf(
  sql: Sql,
  accountId: number,
  jobIds: number[],
): Promise<Map<number, string>> {
  const text = `select id, file_name as name from ${sql.cms('import_mapping_job')}
                where line_oa_id = $1::bigint and id = any($2::bigint[])`;
  const jobs = await sql.rows<{ id: number; name: string }>(text, [accountId, jobIds]);
  return new Map(jobs.map(({ id, name }) => [id, name]));
}
