import { type Account, findAccount } from '../db/cms/accounts.js';
import { type FriendImport, findFriendImport } from '../db/cms/friend-imports.js';
import { findJob, isUnfinished, type Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { latestRun } from '../db/runs/runs.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { ImportOptions } from '../vocabulary/spec.js';

export function noSuchJob(jobId: number): WrongCall {
  return new WrongCall('job_not_found', `There is no job ${jobId}.`);
}

/** With an `accountId`, another account's job is no job. */
export async function requireJob(sql: Sql, jobId: number, accountId?: number): Promise<Job> {
  const job = await findJob(sql, jobId);
  if (!job || (accountId !== undefined && job.accountId !== accountId)) throw noSuchJob(jobId);
  return job;
}

export async function requireAccount(sql: Sql, accountId: number): Promise<Account> {
  const account = await findAccount(sql, accountId);
  if (!account) throw new WrongCall('account_not_found', `There is no account ${accountId}.`);
  return account;
}

export async function requireFriendImport(
  sql: Sql,
  importId: number,
  accountId?: number,
): Promise<FriendImport> {
  const found = await findFriendImport(sql, importId);
  if (!found || (accountId !== undefined && found.accountId !== accountId)) {
    throw new WrongCall('job_not_found', `There is no friend import ${importId}.`);
  }
  return found;
}

/** The options of the job's last dry run: a start without options of its own runs what was checked. */
export async function checkedOptions(sql: Sql, jobId: number): Promise<ImportOptions> {
  const { dryRun: _, ...options } = (await latestRun(sql, { kind: 'dry_run', id: jobId }))?.options ?? {};
  return options;
}

/** Those that the import began with, else those of its last dry run. Undefined if it has had neither. */
export async function optionsOf(sql: Sql, jobId: number): Promise<ImportOptions | undefined> {
  const run =
    (await latestRun(sql, { kind: 'import', id: jobId })) ??
    (await latestRun(sql, { kind: 'dry_run', id: jobId }));
  if (!run) return undefined;
  const { dryRun: _, ...options } = run.options;
  return options;
}

export function requireStartable(job: Job, { dryRun }: ImportOptions): void {
  if (dryRun ? job.status === 'pending' : isUnfinished(job)) return;
  const state = isUnfinished(job) ? 'has started' : `has ended (${job.status})`;
  throw new WrongCall('job_started', `Job ${job.id} ${state}. To import its file again, upload it again.`);
}
