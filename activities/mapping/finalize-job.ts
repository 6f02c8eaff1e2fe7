import { findJob, setErrorLogColumn, setJobState, setValidation } from '../../db/cms/jobs.js';
import { readPreview } from '../../db/runs/preview.js';
import { finalStatus, jobStats, validationOf } from '../../rules/stats.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { countsOf, finishRun } from '../run/finish.js';
import { readStanding } from '../run/progress.js';

export function finalizeJob(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, run) => {
    const { total, tally } = await readStanding(tx, run.id);
    const stats = jobStats(total, tally, run);
    let counts = countsOf(stats);
    if (run.kind === 'dry_run') {
      const validation = validationOf(stats, tally, run.plan, await readPreview(tx, run.id));
      await setValidation(tx, run.jobId, validation);
      counts = countsOf(validation);
    } else if (await setJobState(tx, run.jobId, finalStatus(stats), stats)) {
      await setErrorLogColumn(tx, run.jobId, run.errorLogPath);
    }
    return { status: (await findJob(tx, run.jobId))?.status ?? 'failed', stats, counts };
  });
}
