// A check belongs to one spec and one version of the file. A start from it runs exactly those, or nothing.
import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { findRun, latestRun, type Run, type RunSpec } from '../db/runs/runs.js';
import type { Services } from '../runtime/services.js';
import { isStorageRefusal } from '../storage/storage.js';
import { JobError, WrongCall } from '../vocabulary/faults.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { ImportOptions } from '../vocabulary/spec.js';
import { planFor } from './plan.js';

export function hasSpecOf({ spec }: Pick<Run, 'spec'>, { uniqueKey, mappings }: RunSpec): boolean {
  return isDeepStrictEqual(spec, { uniqueKey, mappings });
}

/** The options that decide what is written. */
function deciding({ dryRun: _, language: __, ...options }: ImportOptions): ImportOptions {
  return asStored(options);
}

/** Whether it has all the given options that decide what is written. */
export function hasOptions({ options }: { options: ImportOptions }, given: ImportOptions): boolean {
  return isDeepStrictEqual({ ...options, ...deciding(given) }, options);
}

/**
 * The completed dry run, if the job's row and the options given still say what it checked.
 * Postgres alone is asked, so this can be done under the job's lock.
 */
export async function requireCheckedSpec(
  sql: Sql,
  job: Job,
  checkId: number,
  given: ImportOptions = {},
): Promise<Run> {
  const check = await findRun(sql, checkId);
  const isOfJob = check?.jobId === job.id && RUN_KINDS[check.kind].report === 'validation';
  if (!isOfJob || check.state !== 'finished' || check.cancelled || check.error) {
    throw new WrongCall('check_outdated.no_check', { job: job.id });
  }
  if (!hasSpecOf(check, job) || !hasOptions(check, given)) {
    throw new WrongCall('check_outdated.spec', { job: job.id });
  }
  if (check.filePath !== job.filePath) throw new WrongCall('check_outdated.file', { job: job.id });
  return check;
}

/** Throws a WrongCall unless a start from this check would do, or has done, just what it showed. */
export async function requireCheck(
  services: Pick<Services, 'db' | 'storage' | 'settings'>,
  job: Job,
  checkId: number,
  given?: ImportOptions,
): Promise<Run> {
  const { db, storage } = services;
  const check = await requireCheckedSpec(db, job, checkId, given);

  const begun = await latestRun(db, { kind: 'import', id: job.id });
  if (begun && (begun.state !== 'finished' || job.status !== 'pending')) {
    const same = (run: Run): unknown => [run.spec, deciding(run.options), run.fileVersion];
    if (isDeepStrictEqual(same(begun), same(check))) return check;
    throw new WrongCall('job_started.other_check', { job: job.id });
  }

  const file = await storage.stat(job.filePath).catch(unlessJobsOwnFault);
  if (file?.version !== check.fileVersion) throw new WrongCall('check_outdated.file', { job: job.id });
  const plan = await planFor(services, job.accountId, job.uniqueKey, job.mappings, check.beganAt).catch(
    unlessJobsOwnFault,
  );
  if (!plan || !isDeepStrictEqual(asStored(plan), check.plan))
    throw new WrongCall('check_outdated.account', { job: job.id });
  return check;
}

function unlessJobsOwnFault(error: unknown): undefined {
  if (error instanceof JobError && !isStorageRefusal(error)) return undefined;
  throw error;
}

function asStored<Value extends object>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
