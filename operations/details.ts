// The views, with what only Temporal knows: whether a run is queued, and whether any worker is there.

import { isUnfinished, type Job } from '../db/cms/jobs.js';
import { uploadIdOf } from '../db/upload-uses.js';
import type { FriendImport } from '../features/friend-import/db/friend-imports.js';
import { undoStateOf } from '../features/undo/operations/undo.js';
import type { Services } from '../runtime/services.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import type { Activity, FriendImportDetails, JobDetails } from '../vocabulary/views.js';
import { requireJob } from './jobs.js';
import { glanceAtQueue, isWorkerSeen } from './queued.js';
import { type FriendImportView, type ListedJob, viewFriendImport, viewJob, viewListedJob } from './views.js';

const BEFORE_THE_END: RunKind[] = ['import', 'dry_run'];

function withQueued<View extends { progress: Activity | null }>(view: View, kind: RunKind | undefined): View {
  const queued = kind && ({ kind, phase: 'queued', total: 0, processed: 0 } as const);
  return { ...view, progress: view.progress ?? queued ?? null };
}

export async function jobDetails(services: Services, jobId: number, accountId: number): Promise<JobDetails> {
  const { db, client } = services;
  const before = await requireJob(db, jobId, accountId);
  const afterTheEnd: RunKind[] = (await undoStateOf(db, before)).until ? ['undo'] : [];
  const { started, unknown } = await glanceAtQueue(
    client,
    before,
    isUnfinished(before) ? BEFORE_THE_END : afterTheEnd,
  );
  // Read after Temporal's answer: a run that ends meanwhile has then either its result or its progress.
  const job = await requireJob(db, jobId, accountId);
  const endedMeanwhile = isUnfinished(before) && !isUnfinished(job);
  const view = withQueued(await viewJob(db, job), endedMeanwhile ? undefined : started);
  return {
    ...(view as typeof view & Pick<JobDetails, 'uniqueKey' | 'mappings'>),
    check: view.progress || unknown ? null : view.check,
    uploadId: (await uploadIdOf(db, job)) ?? null,
    undoable: !view.progress && view.undo.until !== null,
    queueUnknown: unknown && !view.progress,
    workerSeen: view.progress && !unknown ? await isWorkerSeen(client) : null,
  };
}

export async function jobSummary({ db, client }: Services, job: Job): Promise<ListedJob> {
  const { started } = await glanceAtQueue(client, job, isUnfinished(job) ? BEFORE_THE_END : []);
  return withQueued(await viewListedJob(db, job), started);
}

export async function friendImportSummary(
  { db, client }: Services,
  row: FriendImport,
): Promise<FriendImportView> {
  const { started } = await glanceAtQueue(client, row, row.status === 'new' ? ['friend_import'] : []);
  return withQueued(await viewFriendImport(db, row), started);
}

export async function friendImportDetails(
  services: Services,
  row: FriendImport,
): Promise<FriendImportDetails> {
  const view = await friendImportSummary(services, row);
  return { ...view, workerSeen: view.progress ? await isWorkerSeen(services.client) : null };
}
