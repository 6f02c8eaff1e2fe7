import type { Job } from '../../../db/cms/jobs.js';
import { lockJob } from '../../../db/cms/jobs.js';
import { removeFromReport } from '../../../db/cms/purge.js';
import type { Transaction } from '../../../db/database.js';
import { jobStarted } from '../../../operations/jobs.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { SavedFile } from '../db/files.js';
import { fileOfJob } from '../db/files.js';
import { laterJobOf } from '../db/gone-in.js';
import { lockSavedImport } from '../db/saved-imports.js';

/** Gives the file as it is under its locks. One that has been let through already stays as it is. */
export async function takeOffHold(
  tx: Transaction,
  job: Job,
  file: SavedFile,
  { force, ifInLine }: { force?: boolean; ifInLine: 'job_held' | 'job_held.waiting' },
): Promise<SavedFile> {
  await lockSavedImport(tx, file.savedId);
  const [row = job, now = file] = [await lockJob(tx, job.id), await fileOfJob(tx, job.id)];
  if (now.state === 'passed') return now;
  if (row.status !== 'pending') throw jobStarted(row);
  if (now.state !== 'held') throw new WrongCall(ifInLine, { job: job.id });
  const later = force ? undefined : await laterJobOf(tx, now);
  if (later) throw new WrongCall('later_file', { job: job.id, later });
  await removeFromReport(tx, job.id, 'validation', ['held']);
  return now;
}
