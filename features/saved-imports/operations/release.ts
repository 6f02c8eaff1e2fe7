// The one way in for a job of a saved import: past its guards, or released.

import type { Job } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { storedOptions } from '../../../db/job-notes.js';
import { latestRun } from '../../../db/runs/runs.js';
import { hasOptions, requireCheck } from '../../../operations/checked.js';
import { endUnstarted, steer } from '../../../operations/control.js';
import type { StartRequest } from '../../../operations/start.js';
import { log } from '../../../runtime/log.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { ImportOptions, JobOptions } from '../../../vocabulary/spec.js';
import { fileOfJob, isHeldBy, type SavedFile, updateFile } from '../db/files.js';
import { awaitsSecondCheck, namesWayOn, releaseAddedBefore } from './added-before.js';
import { wakeSavedImport } from './send.js';
import { takeOffHold } from './take-off-hold.js';

/** Imports what the job's last check showed. It may be sent twice. False for a job that needs no release. */
export async function releaseFile(services: Services, job: Job, request: StartRequest): Promise<boolean> {
  const { check: named, options, force, requestedBy } = request;
  const { db, client } = services;
  const file = await fileOfJob(db, job.id);
  if (!file || (await latestRun(db, { kind: 'import', id: job.id }))) return false;
  await refuseOtherOptions(db, job, options);
  if (awaitsSecondCheck(file) && namesWayOn(options)) return true;
  if (file.state === 'queued') throw new WrongCall('job_held.waiting', { job: job.id });
  if (isHeldBy(file, 'unreadable')) throw new WrongCall('job_held.unreadable', { job: job.id });
  if (mayChooseWayOn(file) && namesWayOn(options) && named === undefined) {
    await releaseAddedBefore(services, job, file, request);
    return true;
  }
  const latest = await latestRun(db, { kind: 'dry_run', id: job.id });
  if (mayChooseWayOn(file) && latest?.error) throw new WrongCall('job_held.added_before', { job: job.id });
  if (latest && !latest.finishedAt) throw new WrongCall('check_running', { job: job.id });
  const { id: checkId } = await requireCheck(services, job, named ?? latest?.id ?? 0, options);

  const released = await db.transaction(async (tx) => {
    const now = await takeOffHold(tx, job, file, { force, ifInLine: 'job_held' });
    if (now.state === 'passed') return now;
    const release = { state: 'passed', checkId, releasedBy: requestedBy ?? null } as const;
    await updateFile(tx, now, release);
    return { ...now, ...release };
  });
  await startPassed(client, job.id, released, options);
  await wakeSavedImport(client, file.savedId);
  return true;
}

export async function startPassed(
  client: Services['client'],
  jobId: number,
  { checkId, releasedBy, requestedBy, hold }: SavedFile,
  options?: JobOptions,
): Promise<void> {
  const by = hold ? releasedBy : requestedBy;
  await client.startImport(jobId, options, { check: checkId ?? 0, requestedBy: by ?? undefined });
}

function mayChooseWayOn(file: SavedFile): boolean {
  return file.state === 'held' && isHeldBy(file, 'added_before');
}

/** A job of a saved import is read with the saved options alone, until it is held as added before. */
export async function refuseOtherOptions(sql: Sql, job: Job, given: ImportOptions = {}): Promise<void> {
  const file = await fileOfJob(sql, job.id);
  if (!file) return;
  const options = (await storedOptions(sql, job.id)) ?? {};
  const { again: _, corrects: __, ...others } = given;
  if (!hasOptions({ options }, mayChooseWayOn(file) ? others : given))
    throw new WrongCall('options_differ.saved', { name: file.savedName });
}

/** For the worker, under the job's lock. A queue message or a client's start releases nothing. */
export async function refuseUnpassed(sql: Sql, job: Job, check: number | undefined): Promise<void> {
  const file = await fileOfJob(sql, job.id);
  if (!file || (file.state === 'passed' && file.checkId === check)) return;
  // It was let through once, and has been set back to pending to be run again.
  if (await latestRun(sql, { kind: 'import', id: job.id })) return;
  log.warn(
    { job: job.id, account: job.accountId },
    'Refused to start a job that its saved import has not let through',
  );
  throw new WrongCall('job_held', { job: job.id });
}

/** Nobody asked for its check, so a cancel is meant for the job itself. */
export async function dropSavedFile(services: Services, { id, status }: Job): Promise<boolean> {
  const { db } = services;
  if (status !== 'pending' || !(await fileOfJob(db, id))) return false;
  if (!(await db.transaction((tx) => endUnstarted(tx, id)))) return false;
  await steer(services, { kind: 'dry_run', id }, 'cancel');
  return true;
}
