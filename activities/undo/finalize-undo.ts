import { findJob, setUndoStats } from '../../db/cms/jobs.js';
import { undosOf } from '../../db/runs/history.js';
import { undoneRunId } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import { undoStats } from '../../rules/stats.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { countsOf, finishRun } from '../run/finish.js';
import { readCounts } from '../run/progress.js';

export function finalizeUndo(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, run) => {
    // An undo that was cancelled and run again reports both parts together.
    const parts = await undosOf(tx, { id: undoneRunId(run), jobId: run.jobId });
    const undo = undoStats(await readTally(tx, ...parts.map(({ id }) => id)), run);
    await setUndoStats(tx, run.jobId, undo);
    const job = await findJob(tx, run.jobId);
    const counts = { ...(await readCounts(tx, run.id)), ...countsOf(undo) };
    return { status: job?.status ?? 'failed', stats: job?.stats ?? { undo }, counts };
  });
}
