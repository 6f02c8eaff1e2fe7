// A draft is a pending job that was made from an upload. The CMS's own jobs are the CMS's to change.

import { isDeepStrictEqual } from 'node:util';
import { type Job, lockJob } from '../db/cms/jobs.js';
import type { Transaction } from '../db/database.js';
import { isDiscarded, markDiscarded, storedOptions } from '../db/job-notes.js';
import { latestRun } from '../db/runs/runs.js';
import { dropStart } from '../db/runs/starts.js';
import { replaceSpec } from '../db/upload-uses.js';
import { partsOf } from '../runtime/features.js';
import type { Services } from '../runtime/services.js';
import { isUploadPath } from '../storage/paths.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { Spec } from '../vocabulary/spec.js';
import { endUnstarted, steer } from './control.js';
import { jobStarted, noSuchJob } from './jobs.js';
import { planFor } from './plan.js';

/** The same spec again keeps its check. */
export async function changeDraft(services: Services, job: Job, spec: Spec): Promise<void> {
  for (const hooks of partsOf('jobs')) await hooks.admitChange?.(services.db, job);
  await planFor(services, job.accountId, spec.uniqueKey, spec.mappings);
  await withDraft(services, job, async (tx, { id, uniqueKey, mappings }) => {
    const stored = { uniqueKey, mappings, options: await storedOptions(tx, id) };
    if (!isDeepStrictEqual(stored, { options: {}, ...spec })) await replaceSpec(tx, id, spec);
  });
}

/** To the CMS it is a job that was cancelled before it began. */
export async function discardDraft(services: Services, job: Job): Promise<void> {
  if (await isDiscarded(services.db, job.id)) return;
  await withDraft(services, job, async (tx) => {
    await endUnstarted(tx, job.id);
    await markDiscarded(tx, job.id);
  });
  await steer(services, { kind: 'dry_run', id: job.id }, 'cancel');
}

/** A worker takes the same lock to begin the import. */
async function withDraft(
  { db, client }: Services,
  { id }: Job,
  change: (tx: Transaction, draft: Job) => Promise<void>,
): Promise<void> {
  const subject = { kind: 'import', id } as const;
  const isQueued = await client.handle(subject).runningSince();
  await db.transaction(async (tx) => {
    const job = await lockJob(tx, id);
    if (!job) throw noSuchJob(id);
    if (job.status !== 'pending' || isQueued || (await latestRun(tx, subject))) throw jobStarted(job);
    if (!isUploadPath(job.filePath)) throw new WrongCall('not_a_draft', { job: id });
    // A start that Temporal has lost was meant for the draft as it was.
    await dropStart(tx, subject);
    await change(tx, job);
  });
}
