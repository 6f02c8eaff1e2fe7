import { dropStagedRows } from '../../db/chunks/staging.js';
import { reportErrorLog, setErrorLogColumn } from '../../db/cms/jobs.js';
import { latestRun, setErrorLogPath } from '../../db/runs/runs.js';
import { runsWithDelayedLog } from '../../db/runs/upkeep.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { subjectOf } from '../../vocabulary/runs.js';
import { writeErrorLog } from '../mapping/write-error-log.js';
import { SHORT_WAIT } from '../run/claim.js';
import type { Dependencies } from '../run/dependencies.js';
import { eachRun } from './each-run.js';

/** No further log is begun after this time, as the next upkeep waits for this one to end. */
const TIME_FOR_LOGS_MS = 30_000;

/** Stores the error logs of jobs that had to end without them. */
export async function storeDelayedLogs(deps: Dependencies): Promise<number> {
  const { db } = deps;
  const until = Date.now() + TIME_FOR_LOGS_MS;
  return eachRun(await runsWithDelayedLog(db), async (run) => {
    if (Date.now() > until) return false;
    // A later run of the job has the same path, and the job's row speaks of that one.
    const isLatest = (await latestRun(db, subjectOf(run)))?.id === run.id;
    const path = isLatest ? await writeErrorLog(deps, run.id) : undefined;
    const { report } = RUN_KINDS[run.kind];
    await db.transaction(
      async (tx) => {
        await dropStagedRows(tx, run.id);
        if (!path || !report) return;
        await setErrorLogPath(tx, run.id, path);
        await reportErrorLog(tx, run.jobId, report, path);
        if (report === 'stats') await setErrorLogColumn(tx, run.jobId, path);
      },
      { settings: SHORT_WAIT },
    );
    return path !== undefined;
  });
}
