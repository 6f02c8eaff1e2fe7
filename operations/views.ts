// What a job looks like from outside. Read from Postgres alone, so it needs neither a worker nor Temporal.

import { correctionOf } from '../db/changes/related-imports.js';
import type { Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { progressOf } from '../db/runs/progress.js';
import { languageOf, latestRun, liveRun } from '../db/runs/runs.js';
import type { FriendImport } from '../features/friend-import/db/friend-imports.js';
import { viewSavedJob } from '../features/saved-imports/operations/views.js';
import { undoStateOf } from '../features/undo/operations/undo.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import type { JobOptions } from '../vocabulary/spec.js';
import type { Activity, Check, JobSummary } from '../vocabulary/views.js';
import { type Language, message } from '../words/index.js';
import { errorLogState } from './error-logs.js';
import { presentOptions, viewCheck } from './latest-check.js';

/** What a mapping job can be doing. If several are under way, the first counts. */
export const JOB_RUN_KINDS: RunKind[] = ['import', 'undo', 'dry_run'];

type RunFacts = Pick<JobSummary, 'progress' | 'by' | 'fault'>;

export type ListedJob = Omit<Job, 'filePath'> &
  RunFacts &
  Pick<JobSummary, 'undo' | 'errorLog' | 'correctedBy' | 'saved'>;
export type JobView = ListedJob & { options: JobOptions; check: Check | null };
export type FriendImportView = Omit<FriendImport, 'filePath'> & RunFacts & { language: Language };

export async function viewListedJob(sql: Sql, job: Job): Promise<ListedJob> {
  const { filePath: _, ...row } = job;
  const run = await latestRun(sql, { kind: 'import', id: job.id });
  const undo = run && (await latestRun(sql, { kind: 'undo', id: job.id }));
  const report = job.status === 'pending' ? job.validation : job.stats;
  const errorLog = job.status === 'processing' ? 'none' : errorLogState(report);
  return {
    ...row,
    progress: await activityOf(sql, job.id, JOB_RUN_KINDS),
    by: run?.requestedBy ?? null,
    fault: run?.error?.fault ?? null,
    undo: {
      ...(await undoStateOf(sql, job)),
      by: undo?.requestedBy ?? null,
      fault: undo?.error?.fault ?? null,
    },
    errorLog,
    saved: await viewSavedJob(sql, job),
    correctedBy: (run && errorLog !== 'none' && (await correctionOf(sql, run))) || null,
  };
}

export async function viewJob(sql: Sql, job: Job): Promise<JobView> {
  const listed = await viewListedJob(sql, job);
  const check = listed.progress ? null : await viewCheck(sql, job);
  return { ...listed, options: await presentOptions(sql, job), check };
}

export async function viewFriendImport(
  sql: Sql,
  { filePath: _, ...row }: FriendImport,
): Promise<FriendImportView> {
  const run = await latestRun(sql, { kind: 'friend_import', id: row.id });
  const progress = await activityOf(sql, row.id, ['friend_import']);
  return {
    ...row,
    progress,
    language: run ? languageOf(run) : 'en',
    by: run?.requestedBy ?? null,
    fault: run?.error?.fault ?? (run?.cancelled ? message('cancelled.friend_import') : null),
  };
}

export async function activityOf(sql: Sql, id: number, kinds: RunKind[]): Promise<Activity | null> {
  for (const kind of kinds) {
    const run = await liveRun(sql, { kind, id });
    if (run) return { kind, ...(await progressOf(sql, run)) };
  }
  return null;
}
