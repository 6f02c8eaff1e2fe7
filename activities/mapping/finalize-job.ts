import { findJob, lockJob, setErrorLogColumn, setJobState, setValidation } from '../../db/cms/jobs.js';
import type { Transaction } from '../../db/database.js';
import type { Run } from '../../db/runs/runs.js';
import { hasSpecOf } from '../../operations/checked.js';
import { finalStatus, jobStats } from '../../rules/stats.js';
import { partsOf } from '../../runtime/features.js';
import type { JobStats, JobStatus } from '../../vocabulary/reports.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { countsOf, finishRun } from '../run/finish.js';
import { readStanding } from '../run/progress.js';
import { readValidation } from './validation.js';

export function finalizeJob(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, run) => {
    const { total, tally } = await readStanding(tx, run.id);
    const fault = run.errorLogFault;
    const errorLogFault = fault ? { code: fault.code, message: fault.message } : undefined;
    const stats = { ...jobStats(total, tally, run), errorLogFault };
    for (const hooks of partsOf('jobs')) Object.assign(stats, await hooks.stats?.(tx, run));
    const report =
      RUN_KINDS[run.kind].report === 'stats'
        ? await reportImport(tx, run, stats, finalStatus(stats, tally))
        : await reportCheck(tx, run, stats);
    return { status: (await findJob(tx, run.jobId))?.status ?? 'failed', stats, counts: countsOf(report) };
  });
}

async function reportImport(tx: Transaction, run: Run, stats: JobStats, status: JobStatus): Promise<object> {
  // The status is read back afterwards, and the CMS must not come between.
  await lockJob(tx, run.jobId);
  if (await setJobState(tx, run.jobId, status, stats))
    await setErrorLogColumn(tx, run.jobId, run.errorLogPath);
  return stats;
}

async function reportCheck(tx: Transaction, run: Run, stats: JobStats): Promise<object> {
  const validation = await readValidation(tx, run, stats);
  const job = await lockJob(tx, run.jobId);
  // Beside mappings that have changed meanwhile, it would pass for a check of those.
  if (job && hasSpecOf(run, job)) await setValidation(tx, run.jobId, validation);
  return validation;
}
