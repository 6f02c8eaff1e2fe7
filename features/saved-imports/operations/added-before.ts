// The two ways on for a file that is held as added before. Its check stopped there, so each needs a new one.

import type { Job } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { storeCheckOptions } from '../../../db/job-notes.js';
import { jobStarted } from '../../../operations/jobs.js';
import type { StartRequest } from '../../../operations/start.js';
import type { Services } from '../../../runtime/services.js';
import type { JobOptions } from '../../../vocabulary/spec.js';
import { fileOfJob, isHeldBy, type SavedFile, updateFile } from '../db/files.js';
import { outdateChecks } from '../db/queue.js';
import { findSavedImport } from '../db/saved-imports.js';
import { wakeSavedImport } from './send.js';
import { takeOffHold } from './take-off-hold.js';

export function namesWayOn({ again, corrects }: JobOptions = {}): boolean {
  return again === true || corrects !== undefined;
}

/** Someone has chosen a way on, and it goes in once it has been checked with that. */
export function awaitsSecondCheck(file: SavedFile): boolean {
  return file.state === 'queued' && isHeldBy(file, 'added_before');
}

/** Puts the file back in line. The worker does the rest, so the caller may hang up. */
export async function releaseAddedBefore(
  { db, client }: Services,
  job: Job,
  file: SavedFile,
  { options = {}, force, requestedBy }: StartRequest,
): Promise<void> {
  await db.transaction(async (tx) => {
    const now = await takeOffHold(tx, job, file, { force, ifInLine: 'job_held.waiting' });
    // Another call has chosen a way on, and that is going in.
    if (now.state === 'passed') throw jobStarted(job);
    await storeCheckOptions(tx, job.id, options);
    await updateFile(tx, now, { state: 'queued', releasedBy: requestedBy ?? null });
    await outdateChecks(tx, file.savedId);
  });
  await wakeSavedImport(client, file.savedId);
}

/** With the guard off, only its bytes can show that a file was added before. */
export async function mayResemble(sql: Sql, jobId: number): Promise<boolean> {
  const file = await fileOfJob(sql, jobId);
  const saved = file && (await findSavedImport(sql, file.accountId, file.savedName));
  return saved?.without.includes('added_before') ?? false;
}
