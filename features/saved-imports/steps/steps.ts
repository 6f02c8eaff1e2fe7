// A file's way through its saved import. Each step may run twice, and does nothing once the file has moved on.

import type { Dependencies } from '../../../activities/run/dependencies.js';
import { readStanding } from '../../../activities/run/progress.js';
import { storageCallsOf } from '../../../activities/run/slots.js';
import { findJob, isUnfinished, type Job, wentIn } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { storedOptions } from '../../../db/job-notes.js';
import { latestSetback } from '../../../db/runs/failures.js';
import { latestRun, liveRun, type Run } from '../../../db/runs/runs.js';
import { requireCheck } from '../../../operations/checked.js';
import { finalStatus, jobStats } from '../../../rules/stats.js';
import { JobError, WrongCall } from '../../../vocabulary/faults.js';
import { findFile, type SavedFile, updateFile } from '../db/files.js';
import { nextFile, outdateChecks } from '../db/queue.js';
import { lockSavedImport } from '../db/saved-imports.js';
import { startPassed } from '../operations/release.js';
import type { FileRef, NextStep, SavedRef } from './refs.js';

export async function findNextStep(deps: Dependencies, { savedId }: SavedRef): Promise<NextStep | null> {
  const file = await nextFile(deps.db, savedId);
  return file ? { fileId: file.id, step: await stepFor(deps, file) } : null;
}

async function stepFor({ db, client }: Dependencies, file: SavedFile): Promise<NextStep['step']> {
  if (file.jobId === null) return 'copyFile';
  const subject = { kind: file.state === 'passed' ? 'import' : 'dry_run', id: file.jobId } as const;
  if (await liveRun(db, subject))
    return file.state === 'passed' && (await refusedResult(db, file.jobId)) ? 'settleFile' : 'wait';
  // Asked before the job is read, so that a run which ends meanwhile is not started again.
  const isQueued = await client.handle(subject).runningSince();
  const job = await findJob(db, file.jobId);
  if (!job || !isUnfinished(job)) return 'settleFile';
  if (isQueued) return 'wait';
  if (file.state === 'passed') return 'importFile';
  return (await freshCheck(db, file)) ? 'judgeFile' : 'checkFile';
}

/** The result of an import that is over, while its job's row refuses it. The next file need not wait for that. */
async function refusedResult(sql: Sql, jobId: number): Promise<Pick<Job, 'status' | 'stats'> | undefined> {
  const run = await liveRun(sql, { kind: 'import', id: jobId });
  if (!run || (await latestSetback(sql, run.id))?.reason !== 'result_refused') return undefined;
  const { total, tally } = await readStanding(sql, run.id);
  const stats = jobStats(total, tally, run);
  return { status: finalStatus(stats, tally), stats };
}

/** One that has ended, and began after the file before it had gone in. */
export async function freshCheck(sql: Sql, { jobId, checkAfter }: SavedFile): Promise<Run | undefined> {
  const check = await latestRun(sql, { kind: 'dry_run', id: jobId ?? 0 });
  return check?.finishedAt && check.beganAt > checkAfter ? check : undefined;
}

async function fileAndJob(sql: Sql, { fileId }: FileRef): Promise<[SavedFile?, Job?]> {
  const file = await findFile(sql, fileId);
  return [file, await findJob(sql, file?.jobId ?? 0)];
}

export async function checkFile({ db, client }: Dependencies, ref: FileRef): Promise<void> {
  const [file, job] = await fileAndJob(db, ref);
  if (file?.state !== 'queued' || !job) return;
  await client.startDryRun(job.id, await storedOptions(db, job.id), {
    requestedBy: file.requestedBy ?? undefined,
  });
}

/** If the check no longer holds, as when an attribute has changed since, the file is checked and judged anew. */
export async function importFile(deps: Dependencies, ref: FileRef): Promise<void> {
  const { db, client, slots } = deps;
  const [file, job] = await fileAndJob(db, ref);
  if (file?.state !== 'passed' || job?.status !== 'pending') return;
  try {
    await slots.within(storageCallsOf(job), () => requireCheck(deps, job, file.checkId ?? 0));
  } catch (error) {
    if (!(error instanceof WrongCall || error instanceof JobError)) throw error;
    if (error.code === 'job_started') return;
    return db.transaction(async (tx) => {
      await lockSavedImport(tx, file.savedId);
      if (await updateFile(tx, file, { state: 'queued', hold: null, releasedBy: null })) {
        await outdateChecks(tx, file.savedId);
      }
    });
  }
  await startPassed(client, job.id, file).catch((error) => {
    // A stray start has the workflow's id for a moment, and is about to be refused.
    if (!(error instanceof WrongCall)) throw error;
  });
}

/** Its job has ended. If it went in, the next file is compared with it. */
export async function settleFile({ db }: Dependencies, ref: FileRef): Promise<void> {
  const [file, row] = await fileAndJob(db, ref);
  const job = row && { ...row, ...(await refusedResult(db, row.id)) };
  if (!file || file.state === 'ended' || (job && isUnfinished(job))) return;
  const run =
    file.state === 'passed' ? await latestRun(db, { kind: 'import', id: file.jobId ?? 0 }) : undefined;
  await db.transaction(async (tx) => {
    await lockSavedImport(tx, file.savedId);
    const wentInAt = job && wentIn(job) ? run && (run.finishedAt ?? new Date()) : null;
    if ((await updateFile(tx, file, { state: 'ended', wentInAt })) && run)
      await outdateChecks(tx, file.savedId);
  });
}
