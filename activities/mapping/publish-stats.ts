import { lockJob, setJobState } from '../../db/cms/jobs.js';
import type { Transaction } from '../../db/database.js';
import { waitingOf } from '../../db/runs/progress.js';
import { getRun, type Run } from '../../db/runs/runs.js';
import { jobStats } from '../../rules/stats.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { readStanding } from '../run/progress.js';

export async function publishStats(tx: Transaction, run: Run): Promise<boolean> {
  if (RUN_KINDS[run.kind].report !== 'stats') return true;
  // With the lock taken first, a slower lane cannot write older counts over newer ones.
  await lockJob(tx, run.jobId);
  const { total, tally } = await readStanding(tx, run.id);
  const waiting = await waitingOf(tx, await getRun(tx, run.id));
  return setJobState(tx, run.jobId, 'processing', { ...jobStats(total, tally, run), waiting });
}
