// What an account has run, and the files that it has named.

import type { Sql } from '../../../db/database.js';
import { RUN_COLUMNS, type Run } from '../../../db/runs/runs.js';
import type { Plan } from '../../../rules/plan/plan.js';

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
  return sql.first(`${PAST_RUNS} where account_id = $1 and state <> 'finished' order by id limit 1`, [
    accountId,
  ]);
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

export function jobFilesOf(sql: Sql, accountId: number): Promise<{ jobId: number; path: string }[]> {
  const text = `select id as "jobId", file_path as path from ${sql.cms('import_mapping_job')}
                where line_oa_id = $1::bigint order by id`;
  return sql.rows(text, [accountId]);
}

export function uploadsOf(
  sql: Sql,
  accountId: number,
): Promise<{ id: string; path: string; fileName: string }[]> {
  const text = `select id, path, file_name as "fileName" from friendmap.upload where account_id = $1 order by uploaded_at`;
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
