// Starts that nobody waits for, and that may be sent twice.

import { isUnfinished, type Job } from '../db/cms/jobs.js';
import { storeCheckOptions, storedOptions } from '../db/job-notes.js';
import { latestRun, type Run } from '../db/runs/runs.js';
import { partsOf } from '../runtime/features.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import { optionsToRun } from '../vocabulary/options.js';
import type { JobOptions } from '../vocabulary/spec.js';
import { hasOptions, requireCheck, requireCheckedSpec } from './checked.js';
import { jobStarted } from './jobs.js';
import { begunImport, isFresh, isOfPresentSpec } from './latest-check.js';

export interface StartRequest {
  options?: JobOptions;
  requestedBy?: string;
  check?: number;
  /** Refuses `check` if the friends may have changed since. */
  fresh?: boolean;
  /** For the feature that decides when this job goes in. */
  force?: boolean;
}

/** `options` lie over those that the job was made with. A check that is under way gives way to this one. */
export async function startDryRun(
  { db, client }: Services,
  job: Job,
  { options = {}, requestedBy }: StartRequest,
): Promise<void> {
  if (job.status !== 'pending' || (await client.handle({ kind: 'import', id: job.id }).runningSince())) {
    throw jobStarted(job);
  }
  for (const hooks of partsOf('jobs'))
    await hooks.admit?.(db, job, { options: { ...options, dryRun: true } });
  await storeCheckOptions(db, job.id, options);
  await client.startDryRun(job.id, await storedOptions(db, job.id), { requestedBy });
}

/** Runs what was checked: by `check`, or else by the last dry run. `options` count only if there was none. */
export async function startImport(services: Services, job: Job, request: StartRequest): Promise<void> {
  const { check: named, options = {}, requestedBy } = request;
  const { db, client } = services;
  const begun = await begunImport(db, job);
  if (!begun && !isUnfinished(job)) throw jobStarted(job);
  if (
    request.fresh &&
    named &&
    !begun &&
    !(await isFresh(db, await requireCheckedSpec(db, job, named, options)))
  )
    throw new WrongCall('check_outdated.friends', { job: job.id });
  for (const hooks of partsOf('jobs')) if (await hooks.start?.(services, job, request)) return;

  const settled = named ? undefined : (begun ?? (await lastCheck(services, job)));
  if (settled && !hasOptions(settled, options)) {
    throw new WrongCall(begun ? 'options_differ.begun' : 'options_differ', { job: job.id });
  }
  // A check that stopped early can vouch for no more than its options.
  const vouches = !begun && settled && !settled.error && !settled.cancelled;
  const check = named ?? (vouches ? settled.id : undefined);
  if (check) await requireCheck(services, job, check, options);
  if (!isUnfinished(job)) return;
  const resolved = optionsToRun({ run: check ? undefined : settled?.options, given: options });
  await client.startImport(job.id, resolved, { check, requestedBy });
}

async function lastCheck({ db, client }: Services, job: Job): Promise<Run | undefined> {
  const subject = { kind: 'dry_run', id: job.id } as const;
  const check = (await client.handle(subject).runningSince()) ? 'running' : await latestRun(db, subject);
  if (!check) return undefined;
  if (check === 'running' || !check.finishedAt) throw new WrongCall('check_running', { job: job.id });
  if (await isOfPresentSpec(db, check, job)) return check;
  throw new WrongCall('check_outdated.spec', { job: job.id });
}
