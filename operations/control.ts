import { NotRunningError, type RunHandle } from '../client/index.js';
import { isUnfinished, type Job, lockJob, setJobState } from '../db/cms/jobs.js';
import type { Transaction } from '../db/database.js';
import { liveRun } from '../db/runs/runs.js';
import { dropStart } from '../db/runs/starts.js';
import { jobStats, Tally } from '../rules/stats.js';
import { partsOf } from '../runtime/features.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import { jobRunKinds, RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { Subject } from '../vocabulary/runs.js';

export const CONTROLS = ['pause', 'resume', 'cancel'] as const;
export type Control = (typeof CONTROLS)[number];

/** Applies to what the job is doing now. */
export async function controlJob(services: Services, job: Job, control: Control): Promise<void> {
  if (control === 'cancel')
    for (const hooks of partsOf('jobs')) if (await hooks.cancel?.(services, job)) return;
  for (const kind of jobRunKinds()) {
    if (RUN_KINDS[kind].setsStatus && !isUnfinished(job)) continue;
    if (await steer(services, { kind, id: job.id }, control)) return;
  }
  if (control === 'cancel' && (await services.db.transaction((tx) => endUnstarted(tx, job.id)))) return;
  throw isUnfinished(job)
    ? new WrongCall('not_running', { job: job.id, control })
    : new WrongCall('not_running.ended', { job: job.id, control, status: job.status });
}

/** False if the subject is not under way. A run whose workflow is gone gets a new one to hear the request. */
export async function steer({ db, client }: Services, subject: Subject, control: Control): Promise<boolean> {
  if (control === 'cancel') await dropStart(db, subject);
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
export async function endUnstarted(tx: Transaction, jobId: number): Promise<boolean> {
  await lockJob(tx, jobId);
  if (await liveRun(tx, { kind: 'import', id: jobId })) return false;
  const stats = jobStats(0, new Tally(), { cancelled: true, error: null, errorLogPath: null });
  return setJobState(tx, jobId, 'failed', stats);
}
