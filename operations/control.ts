import { NotRunningError, type RunHandle } from '../client/index.js';
import type { FriendImport } from '../db/cms/friend-imports.js';
import { isUnfinished, type Job, lockJob, setJobState } from '../db/cms/jobs.js';
import { liveRun } from '../db/runs/runs.js';
import { jobStats, Tally } from '../rules/stats.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { Subject } from '../vocabulary/runs.js';
import { JOB_RUN_KINDS } from './views.js';

export const CONTROLS = ['pause', 'resume', 'cancel'] as const;
export type Control = (typeof CONTROLS)[number];

/** Applies to what the job is doing now: its import, else its undo, else its dry run. */
export async function controlJob(services: Services, job: Job, control: Control): Promise<void> {
  for (const kind of JOB_RUN_KINDS) {
    if (kind === 'import' && !isUnfinished(job)) continue;
    if (await send(services, { kind, id: job.id }, control)) return;
  }
  if (control === 'cancel' && (await cancelUnstarted(services, job.id))) return;
  const state = isUnfinished(job) ? 'has not started' : `has ended (${job.status})`;
  throw new WrongCall('not_running', `Job ${job.id} ${state}, so there is nothing to ${control}.`);
}

export async function controlFriendImport(
  services: Services,
  { id }: FriendImport,
  control: Control,
): Promise<void> {
  if (await send(services, { kind: 'friend_import', id }, control)) return;
  throw new WrongCall(
    'not_running',
    `Friend import ${id} is not running, so there is nothing to ${control}.`,
  );
}

/** False if the subject is not under way. A run whose workflow is gone gets a new one to hear the request. */
async function send({ db, client }: Services, subject: Subject, control: Control): Promise<boolean> {
  const run = await liveRun(db, subject);
  const handle: RunHandle = run ? await client.restart(subject, run.id) : client.handle(subject);
  try {
    await handle[control]();
    return true;
  } catch (error) {
    if (error instanceof NotRunningError) return false;
    throw error;
  }
}

/** Its message may still be in the queue, and will then find the job ended. */
function cancelUnstarted({ db }: Services, jobId: number): Promise<boolean> {
  return db.transaction(async (tx) => {
    await lockJob(tx, jobId);
    if (await liveRun(tx, { kind: 'import', id: jobId })) return false;
    return setJobState(
      tx,
      jobId,
      'failed',
      jobStats(0, new Tally(), { cancelled: true, error: null, errorLogPath: null }),
    );
  });
}
