import type { JobStats, JobStatus, Validation } from '../../vocabulary/reports.js';
import type { Waiting } from '../../vocabulary/runs.js';
import { MOST_SPEC_BYTES, NOT_READ } from '../../vocabulary/spec-limit.js';
import type { Sql, Transaction } from '../database.js';
import type { Search } from '../newest-first.js';
import { type IdRange, newestFound } from '../newest-first.js';
import type { Account } from './accounts.js';
import { cmsColumns } from './columns.js';

export interface Job {
  id: number;
  accountId: number;
  fileName: string;
  filePath: string;
  status: JobStatus;
  uniqueKey: unknown;
  mappings: unknown;
  /** The Go worker's jobs may hold other shapes in these two. */
  stats: Partial<JobStats> | null;
  validation: Partial<Validation> | null;
  createdAt: Date;
  updatedAt: Date;
}

/** Postgres writes JSON with spaces, so this only keeps a huge value out of memory. `makePlan` has the exact limit. */
const unlessHuge = (column: string): string =>
  `case when octet_length(${column}::text) > ${2 * MOST_SPEC_BYTES} then '"${NOT_READ}"' else ${column} end`;

const COLUMNS = `id, line_oa_id as "accountId", file_name as "fileName", file_path as "filePath", status,
  ${unlessHuge('unique_key')} as "uniqueKey", ${unlessHuge('mappings')} as mappings,
  stats, validation, created_at as "createdAt", updated_at as "updatedAt"`;

const UNFINISHED = `status in ('pending', 'processing')`;

export function isUnfinished(job: Job): boolean {
  return job.status === 'pending' || job.status === 'processing';
}

/** Its import has run through the whole file, and some row went in. */
export function wentIn({ status, stats }: Job): boolean {
  return (status === 'success' || status === 'partial') && !stats?.cancelled && !stats?.error;
}

export function findJob(sql: Sql, jobId: number): Promise<Job | undefined> {
  return sql.first(`select ${COLUMNS} from ${sql.cms('import_mapping_job')} where id = $1::bigint`, [jobId]);
}

export function lockJob(tx: Transaction, jobId: number): Promise<Job | undefined> {
  const text = `select ${COLUMNS} from ${tx.cms('import_mapping_job')} where id = $1::bigint for no key update`;
  return tx.first(text, [jobId]);
}

export function listJobs(sql: Sql, accountId: number, page: IdRange & Search): Promise<Job[]> {
  const text = `select ${COLUMNS} from ${sql.cms('import_mapping_job')} job
                where line_oa_id = $1::bigint
                  and not exists (select from friendmap.job_note where job_id = job.id and discarded)`;
  return newestFound(sql, text, accountId, page);
}

/** The account's other jobs that have no place in line yet, nearest ids first. */
export async function unclaimedNeighbours(sql: Sql, job: Job): Promise<number[]> {
  const jobs = await sql.rows<{ id: number }>(
    `select id from ${sql.cms('import_mapping_job')} job
     where line_oa_id = $1::bigint and ${UNFINISHED} and id <> $2::bigint
       and not exists (select from friendmap.run where kind = 'import' and job_id = job.id and state <> 'finished')
     order by abs(id - $2::bigint) limit 10`,
    [job.accountId, job.id],
  );
  return jobs.map(({ id }) => id);
}

export function insertJob(
  sql: Sql,
  account: Account,
  job: Pick<Job, 'fileName' | 'filePath' | 'uniqueKey' | 'mappings'>,
): Promise<Job> {
  return sql.one(
    `insert into ${sql.cms('import_mapping_job')}
       (line_oa_id, organization_id, file_name, file_path, status, unique_key, mappings)
     values ($1, $2, $3, $4, 'pending', $5, $6) returning ${COLUMNS}`,
    [
      account.id,
      account.organizationId,
      job.fileName,
      job.filePath,
      JSON.stringify(job.uniqueKey),
      JSON.stringify(job.mappings),
    ],
  );
}

/** False if the CMS has ended or deleted the job meanwhile, in which case the row is left as the CMS wrote it. */
export async function setJobState(
  sql: Sql,
  jobId: number,
  status: JobStatus,
  stats: JobStats,
): Promise<boolean> {
  const text = `update ${sql.cms('import_mapping_job')} set status = $2, stats = $3, updated_at = now()
                where id = $1::bigint and ${UNFINISHED}`;
  return (await sql.run(text, [jobId, status, stats])) > 0;
}

export async function setWaiting(sql: Sql, jobId: number, waiting: Waiting | undefined): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set stats = (stats - 'waiting') || $2::jsonb, updated_at = now()
     where id = $1::bigint and ${UNFINISHED} and stats -> 'waiting' is distinct from $2::jsonb -> 'waiting'`,
    [jobId, { waiting }],
  );
}

/** For a log that was stored after its job had ended. */
export async function reportErrorLog(
  sql: Sql,
  jobId: number,
  report: 'stats' | 'validation',
  path: string,
): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set ${report} = (${report} - 'errorLogFault') || $2::jsonb, updated_at = now()
     where id = $1::bigint and ${report} ? 'errorLogFault'`,
    [jobId, { error_log_path: path }],
  );
}

export async function setErrorLogColumn(sql: Sql, jobId: number, path: string | null): Promise<void> {
  const columns = await cmsColumns(sql, 'import_mapping_job');
  if (!columns.some((column) => column.name === 'error_log_path')) return;
  const text = `update ${sql.cms('import_mapping_job')} set error_log_path = $2 where id = $1::bigint`;
  await sql.run(text, [jobId, path]);
}

/** A held job stays held, however often it is checked. */
export async function setValidation(sql: Sql, jobId: number, validation: Validation): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set updated_at = now(),
       validation = $2::jsonb || jsonb_strip_nulls(jsonb_build_object('held', validation -> 'held'))
     where id = $1::bigint and status = 'pending'`,
    [jobId, validation],
  );
}
