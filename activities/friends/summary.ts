import { findFriendImport, lockFriendImport, setFriendImportState } from '../../db/cms/friend-imports.js';
import type { Transaction } from '../../db/database.js';
import type { Run } from '../../db/runs/runs.js';
import { failureNote, friendSummary } from '../../rules/friend-import.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { finishRun } from '../run/finish.js';
import { readStanding } from '../run/progress.js';

export async function publishSummary(tx: Transaction, run: Run): Promise<boolean> {
  await lockFriendImport(tx, run.jobId);
  const { total, tally } = await readStanding(tx, run.id);
  const summary = friendSummary(total, tally);
  return setFriendImportState(tx, run.jobId, {
    status: 'processing',
    summary,
    processed: tally.get('processed'),
  });
}

export function finalizeFriendImport(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, run) => {
    const { total, tally } = await readStanding(tx, run.id);
    const summary = friendSummary(total, tally);
    const processed = tally.get('processed');
    const note = failureNote(run);
    await setFriendImportState(tx, run.jobId, {
      status: note ? 'failed' : 'completed',
      summary,
      processed,
      note,
    });
    const status = (await findFriendImport(tx, run.jobId))?.status ?? 'failed';
    return { status, stats: summary, counts: { ...summary, processed } };
  });
}
