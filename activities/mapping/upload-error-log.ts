import { activityInfo, cancellationSignal } from '@temporalio/activity';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, setErrorLogPath } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import { delayErrorLog } from '../../db/runs/upkeep.js';
import { hasErrorLog } from '../../rules/stats.js';
import { diagnose } from '../../runtime/diagnose.js';
import { log } from '../../runtime/log.js';
import { JobError } from '../../vocabulary/faults.js';
import type { Closing } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { asRunError, countDeaths, MOST_DEATHS } from '../run/failures.js';
import { storageCallsOf } from '../run/slots.js';
import { writeErrorLog } from './write-error-log.js';

/** How long a log may keep its job from ending. Whoever cancels is waiting for the end. */
const PATIENCE_MS = { usual: 90_000, cancelled: 15_000 };

/** Closes the run, so that no straggler adds a row, and stores its log. One that cannot be stored is left to upkeep. */
export async function uploadErrorLog(deps: Dependencies, { runId, cancelled }: Closing): Promise<void> {
  const { db, slots } = deps;
  await closeRun(db, runId, { cancelled });
  if (!hasErrorLog(await readTally(db, runId))) return;
  const run = await getRun(db, runId);
  try {
    if ((await countDeaths(deps, runId)) >= MOST_DEATHS) throw new JobError('log_delayed');
    const path = await slots.within(storageCallsOf(run), () => writeErrorLog(deps, runId));
    if (path) await setErrorLogPath(db, runId, path);
  } catch (err) {
    cancellationSignal().throwIfAborted();
    const diagnosis = diagnose(err);
    const waited = Date.now() - activityInfo().scheduledTimestampMs;
    const isOverdue = waited > PATIENCE_MS[cancelled ? 'cancelled' : 'usual'];
    if (!(err instanceof JobError) && !isOverdue) throw err;
    log.warn({ err, runId }, 'A run ends without its error log');
    const fault = diagnosis.kind === 'refusal' ? diagnosis.error : new JobError('log_delayed');
    await delayErrorLog(db, runId, asRunError(fault, run));
  }
}
