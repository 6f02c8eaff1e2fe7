// The views, with what only Temporal knows: whether a run is queued, and whether any worker is there.

import { isUnfinished, type Job } from '../db/cms/jobs.js';
import { uploadIdOf } from '../db/upload-uses.js';
import { partsOf } from '../runtime/features.js';
import type { Services } from '../runtime/services.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import type { JobDetails } from '../vocabulary/views.js';
import { requireJob } from './jobs.js';
import { glanceAtQueue, isWorkerSeen } from './queued.js';
import { type ListedJob, viewJob, viewListedJob } from './views.js';

const BEFORE_THE_END: RunKind[] = ['import', 'dry_run'];

export async function jobDetails(services: Services, jobId: number, accountId: number): Promise<JobDetails> {
  const { db, client } = services;
  const before = await requireJob(db, jobId, accountId);
  const kinds = isUnfinished(before) ? [...BEFORE_THE_END] : [];
  for (const hooks of partsOf('jobs')) kinds.push(...((await hooks.mayFollow?.(db, before)) ?? []));
  const { started, unknown } = await glanceAtQueue(client, before, kinds);
  // Read after Temporal's answer: a run that ends meanwhile has then either its result or its progress.
  const job = await requireJob(db, jobId, accountId);
  const endedMeanwhile = isUnfinished(before) && !isUnfinished(job);
  const view = await viewJob(db, job, endedMeanwhile ? undefined : started);
  return {
    ...(view as typeof view & Pick<JobDetails, 'uniqueKey' | 'mappings'>),
    check: unknown ? null : view.check,
    uploadId: (await uploadIdOf(db, job)) ?? null,
    queueUnknown: unknown && !view.progress,
    workerSeen: view.progress && !unknown ? await isWorkerSeen(client) : null,
  };
}

export async function jobSummary({ db, client }: Services, job: Job): Promise<ListedJob> {
  const { started } = await glanceAtQueue(client, job, isUnfinished(job) ? BEFORE_THE_END : []);
  return viewListedJob(db, job, started);
}
