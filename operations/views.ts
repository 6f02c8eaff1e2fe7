// What a job looks like from outside. Read from Postgres alone, so it needs no worker.
import type { FriendImport } from '../db/cms/friend-imports.js';
import type { Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { progressOf } from '../db/runs/progress.js';
import { liveRun } from '../db/runs/runs.js';
import type { Progress, RunKind } from '../vocabulary/runs.js';

/** What a mapping job can be doing. If several are under way, the first counts. */
export const JOB_RUN_KINDS: RunKind[] = ['import', 'undo', 'dry_run'];

export interface Activity extends Progress {
  kind: RunKind;
}

export interface JobView extends Omit<Job, 'filePath'> {
  /** What is under way, or null. */
  progress: Activity | null;
}

export interface FriendImportView extends Omit<FriendImport, 'filePath'> {
  progress: Activity | null;
}

export async function viewJob(sql: Sql, { filePath: _, ...job }: Job): Promise<JobView> {
  return { ...job, progress: await activityOf(sql, job.id, JOB_RUN_KINDS) };
}

export async function viewFriendImport(
  sql: Sql,
  { filePath: _, ...row }: FriendImport,
): Promise<FriendImportView> {
  return { ...row, progress: await activityOf(sql, row.id, ['friend_import']) };
}

export async function activityOf(sql: Sql, id: number, kinds: RunKind[]): Promise<Activity | null> {
  for (const kind of kinds) {
    const run = await liveRun(sql, { kind, id });
    if (run) return { kind, ...(await progressOf(sql, run)) };
  }
  return null;
}
