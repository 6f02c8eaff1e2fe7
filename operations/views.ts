// What a job looks like from outside. Read from Postgres alone, so it needs neither a worker nor Temporal.

import type { Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { correctionOf } from '../db/reports/corrections.js';
import { progressOf } from '../db/runs/progress.js';
import { latestRun, liveRun } from '../db/runs/runs.js';
import { partsOf } from '../runtime/features.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import { jobRunKinds } from '../vocabulary/run-kinds.js';
import type { JobOptions } from '../vocabulary/spec.js';
import type { Activity, Check, JobAdditions, JobSummary } from '../vocabulary/views.js';
import { errorLogState } from './error-logs.js';
import { presentOptions, viewCheck } from './latest-check.js';

export type RunFacts = Pick<JobSummary, 'progress' | 'by' | 'fault'>;

export type ListedJob = Omit<Job, 'filePath'> &
  RunFacts &
  Pick<JobSummary, 'errorLog' | 'correctedBy'> &
  JobAdditions;
export type JobView = ListedJob & { options: JobOptions; check: Check | null };

export async function viewListedJob(sql: Sql, job: Job, queued?: RunKind): Promise<ListedJob> {
  const { filePath: _, ...row } = job;
  const run = await latestRun(sql, { kind: 'import', id: job.id });
  const progress = await activityOf(sql, job.id, jobRunKinds(), queued);
  const additions = {} as JobAdditions;
  for (const { view } of partsOf('jobs')) Object.assign(additions, await view?.read(sql, job, progress));
  const report = job.status === 'pending' ? job.validation : job.stats;
  const errorLog = job.status === 'processing' ? 'none' : errorLogState(report);
  return {
    ...row,
    ...additions,
    progress,
    by: run?.requestedBy ?? null,
    fault: run?.error?.fault ?? null,
    errorLog,
    correctedBy: (run && errorLog !== 'none' && (await correctionOf(sql, run))) || null,
  };
}

export async function viewJob(sql: Sql, job: Job, queued?: RunKind): Promise<JobView> {
  const listed = await viewListedJob(sql, job, queued);
  const check = listed.progress ? null : await viewCheck(sql, job);
  return { ...listed, options: await presentOptions(sql, job), check };
}

/** `queued` is a kind that Temporal has been asked to start, which Postgres may not know yet. */
export async function activityOf(
  sql: Sql,
  id: number,
  kinds: RunKind[],
  queued?: RunKind,
): Promise<Activity | null> {
  for (const kind of kinds) {
    const run = await liveRun(sql, { kind, id });
    if (run) return { kind, ...(await progressOf(sql, run)) };
  }
  return queued ? { kind: queued, phase: 'queued', total: 0, processed: 0 } : null;
}
