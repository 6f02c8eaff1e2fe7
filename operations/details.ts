// The views, with what a person needs to decide on the next step.
import type { FriendImport } from '../db/cms/friend-imports.js';
import { isUnfinished, type Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { earlierImportOfFile } from '../db/runs/history.js';
import { latestRun } from '../db/runs/runs.js';
import { writtenSince } from '../db/runs/written-since.js';
import { uploadIdOf } from '../db/upload-uses.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { RunKind } from '../vocabulary/runs.js';
import { optionsOf, requireJob } from './jobs.js';
import { glanceAtQueue } from './queued.js';
import { importToUndo } from './undo.js';
import { type Activity, type FriendImportView, type JobView, viewFriendImport, viewJob } from './views.js';

type WithQueued<View> = Omit<View, 'progress'> & {
  progress: (Omit<Activity, 'phase'> & { phase: Activity['phase'] | 'queued' }) | null;
};

interface Check {
  at: Date;
  outdated: boolean;
  earlierImport: { jobId: number; at: Date } | null;
}

interface JobDetails extends WithQueued<JobView> {
  queueUnknown: boolean;
  uploadId: string | null;
  options: Record<string, unknown>;
  check: Check | null;
  undoable: boolean;
}

function withQueued<View extends { progress: Activity | null }>(
  view: View,
  kind: RunKind | undefined,
): WithQueued<View> {
  const queued = kind && ({ kind, phase: 'queued', total: 0, processed: 0 } as const);
  return { ...view, progress: view.progress ?? queued ?? null };
}

export async function jobDetails(services: Services, jobId: number, accountId: number): Promise<JobDetails> {
  const { db, client } = services;
  const before = await requireJob(db, jobId, accountId);
  const undoKinds: RunKind[] = (await isUndoable(db, before)) ? ['undo'] : [];
  const kinds: RunKind[] = isUnfinished(before) ? ['import', 'dry_run'] : undoKinds;
  const { started, unknown } = await glanceAtQueue(client, before, kinds);
  // Read after Temporal's answer: a run that ends meanwhile has then either its result or its progress.
  const job = await requireJob(db, jobId, accountId);
  const isOver = !isUnfinished(job) && started !== 'undo';
  const view = withQueued(await viewJob(db, job), isOver ? undefined : started);
  return {
    ...view,
    queueUnknown: unknown && !view.progress,
    uploadId: (await uploadIdOf(db, job)) ?? null,
    options: { ...(await optionsOf(db, jobId)) },
    check: job.status === 'pending' && !view.progress && !unknown ? await checkOf(db, job) : null,
    undoable: !view.progress && (await isUndoable(db, job)),
  };
}

export async function jobSummary({ db, client }: Services, job: Job): Promise<WithQueued<JobView>> {
  const { started } = await glanceAtQueue(client, job, isUnfinished(job) ? ['import', 'dry_run'] : []);
  return withQueued(await viewJob(db, job), started);
}

export async function friendImportDetails(
  { db, client }: Services,
  row: FriendImport,
): Promise<WithQueued<FriendImportView>> {
  const { started } = await glanceAtQueue(client, row, row.status === 'new' ? ['friend_import'] : []);
  return withQueued(await viewFriendImport(db, row), started);
}

async function checkOf(sql: Sql, job: Job): Promise<Check | null> {
  const run = await latestRun(sql, { kind: 'dry_run', id: job.id });
  if (!run?.finishedAt) return null;
  return {
    at: run.finishedAt,
    outdated: await writtenSince(sql, run),
    earlierImport: (await earlierImportOfFile(sql, run)) ?? null,
  };
}

async function isUndoable(sql: Sql, job: Job): Promise<boolean> {
  try {
    return (await importToUndo(sql, job, { force: true })) !== undefined;
  } catch (error) {
    if (error instanceof WrongCall) return false;
    throw error;
  }
}
