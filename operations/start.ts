// Starts that nobody waits for, and that may be sent twice.
import { isDeepStrictEqual } from 'node:util';
import { isUnfinished, type Job } from '../db/cms/jobs.js';
import { latestRun, liveRun } from '../db/runs/runs.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { ImportOptions } from '../vocabulary/spec.js';
import { optionsOf, requireStartable } from './jobs.js';
import { importToUndo } from './undo.js';

function checkRunning({ id }: Job): WrongCall {
  return new WrongCall('check_running', `Job ${id} is being checked. Wait for that dry run, or cancel it.`);
}

export async function startDryRun({ db, client }: Services, job: Job, options: ImportOptions): Promise<void> {
  const dryRun = { kind: 'dry_run', id: job.id } as const;
  const importQueued = await client.handle({ kind: 'import', id: job.id }).runningSince();
  requireStartable(importQueued && isUnfinished(job) ? { ...job, status: 'processing' } : job, {
    dryRun: true,
  });
  if (await client.handle(dryRun).runningSince()) {
    // Temporal would join the running one, whatever its options.
    if (isDeepStrictEqual((await liveRun(db, dryRun))?.options, { ...options, dryRun: true })) return;
    throw checkRunning(job);
  }
  await client.startDryRun(job.id, options);
}

/** Runs what was checked. `given` counts only for a job that has had no dry run. */
export async function startImport({ db, client }: Services, job: Job, given: ImportOptions): Promise<void> {
  const begun = await latestRun(db, { kind: 'import', id: job.id });
  if (!begun) {
    requireStartable(job, {});
    if (await client.handle({ kind: 'dry_run', id: job.id }).runningSince()) throw checkRunning(job);
  }
  const settled = await optionsOf(db, job.id);
  if (settled && !isDeepStrictEqual({ ...settled, ...given }, settled)) {
    const cure = begun
      ? 'has run with other options. Upload its file again'
      : 'was checked with other options. Check it with these first';
    throw new WrongCall('options_differ', `Job ${job.id} ${cure}.`);
  }
  if (isUnfinished(job)) await client.startImport(job.id, settled ?? given);
}

export async function startUndo(
  { db, client }: Services,
  job: Job,
  options: { force: boolean },
): Promise<void> {
  if (await importToUndo(db, job, options)) await client.startUndo(job.id, options);
}
