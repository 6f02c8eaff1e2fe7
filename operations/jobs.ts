// What a call names, or its refusal.
import { type Account, findAccount } from '../db/cms/accounts.js';
import { findJob, isUnfinished, type Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { WrongCall } from '../vocabulary/faults.js';

export function noSuchJob(jobId: number): WrongCall {
  return new WrongCall('job_not_found', { job: jobId });
}

/** With an `accountId`, another account's job is no job. */
export async function requireJob(sql: Sql, jobId: number, accountId?: number): Promise<Job> {
  const job = await findJob(sql, jobId);
  if (!job || (accountId !== undefined && job.accountId !== accountId)) throw noSuchJob(jobId);
  return job;
}

export async function requireAccount(sql: Sql, accountId: number): Promise<Account> {
  const account = await findAccount(sql, accountId);
  if (!account) throw new WrongCall('account_not_found', { account: accountId });
  return account;
}

export function jobStarted(job: Job): WrongCall {
  return isUnfinished(job)
    ? new WrongCall('job_started', { job: job.id })
    : new WrongCall('job_started.ended', { job: job.id, status: job.status });
}
