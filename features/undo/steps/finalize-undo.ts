import type { Dependencies } from '../../../activities/run/dependencies.js';
import { countsOf, finishRun } from '../../../activities/run/finish.js';
import { readCounts } from '../../../activities/run/progress.js';
import { partsOfUndo } from '../../../db/changes/imports.js';
import { findJob } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { readTally } from '../../../db/runs/tally.js';
import { stopFields } from '../../../rules/stats.js';
import type { UndoStats } from '../../../vocabulary/reports.js';
import type { Closing, Finalized } from '../../../vocabulary/steps.js';

export function finalizeUndo(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, run) => {
    // A repeated undo reports the sum of all its tries. Cells that could not be undone count once, from the last try.
    const [tally, last] = [await readTally(tx, ...(await partsOfUndo(tx, run))), await readTally(tx, run.id)];
    const [deleted, refused] = [last.get('missing'), last.get('refused')];
    const undo = {
      restored: tally.get('restored'),
      kept: tally.get('kept') + deleted + refused,
      ...(deleted > 0 && { deleted }),
      ...(refused > 0 && { refused }),
      ...stopFields(run),
    };
    await setUndoStats(tx, run.jobId, undo);
    const job = await findJob(tx, run.jobId);
    const counts = { ...(await readCounts(tx, run.id)), ...countsOf(undo) };
    return { status: job?.status ?? 'failed', stats: job?.stats ?? { undo }, counts };
  });
}

async function setUndoStats(sql: Sql, jobId: number, undo: UndoStats): Promise<void> {
  await sql.run(
    `update ${sql.cms('import_mapping_job')} set stats = stats || $2, updated_at = now() where id = $1::bigint`,
    [jobId, { undo }],
  );
}
