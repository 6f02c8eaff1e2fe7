// The views, with what only Temporal knows: whether a run is queued, and whether any worker is there.

import { isUnfinished, type Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { isDiscarded } from '../db/job-notes.js';
import { uploadIdOf } from '../db/upload-uses.js';
import { partsOf } from '../runtime/features.js';
import type { Services } from '../runtime/services.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import type { JobDetails } from '../vocabulary/views.js';
import { requireJob } from './jobs.js';
import { glanceAtQueue, isWorkerSeen } from './queued.js';
import { unheardControl } from './unheard.js';
import { type ListedJob, viewJob, viewListedJob } from './views.js';

const BEFORE_THE_END: RunKind[] = ['import', 'dry_run'];

export async function jobDetails(services: Services, jobId: number, accountId: number): Promise<JobDetails> {
  const { db, client } = services;
  const before = await requireJob(db, jobId, accountId);
  const { started, unknown } = await glanceAtQueue(client, before, await mayBeQueued(db, before));
  // Read after Temporal's answer: a run that ends meanwhile has then either its result or its progress.
  const job = await requireJob(db, jobId, accountId);
  const endedMeanwhile = isUnfinished(before) && !isUnfinished(job);
  const view = await viewJob(db, job, endedMeanwhile ? undefined : started);
  const underWay = unknown ? null : view.progress;
  return {
    ...(view as typeof view & Pick<JobDetails, 'uniqueKey' | 'mappings'>),
    check: unknown ? null : view.check,
    uploadId: (await uploadIdOf(db, job)) ?? null,
    queueUnknown: unknown && !view.progress,
    workerSeen: underWay && (await isWorkerSeen(client)),
    asked: underWay && (await unheardControl(client, { kind: underWay.kind, id: jobId })),
    discarded: job.status === 'failed' && (await isDiscarded(db, jobId)),
  };
}

export async function jobSummary({ db, client }: Services, job: Job): Promise<ListedJob> {
  const { started } = await glanceAtQueue(client, job, await mayBeQueued(db, job));
  return viewListedJob(db, job, started);
}

async function mayBeQueued(sql: Sql, job: Job): Promise<RunKind[]> {
  const kinds = isUnfinished(job) ? [...BEFORE_THE_END] : [];
  for (const hooks of partsOf('jobs')) kinds.push(...((await hooks.mayFollow?.(sql, job)) ?? []));
  return kinds;
}
