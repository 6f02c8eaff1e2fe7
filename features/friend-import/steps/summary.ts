import { cancellationSignal } from '@temporalio/activity';
import pg from 'pg';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { finishRun } from '../../../activities/run/finish.js';
import { readStanding } from '../../../activities/run/progress.js';
import type { Transaction } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { isContention } from '../../../db/sqlstate.js';
import { log } from '../../../runtime/log.js';
import { mayGoOn } from '../../../vocabulary/run-kinds.js';
import type { Closing, Finalized } from '../../../vocabulary/steps.js';
import { deleteDetails, insertDetails } from '../db/friend-details.js';
import { findFriendImport, lockFriendImport, setFriendImportState } from '../db/friend-imports.js';
import { idsLeft } from '../db/user-ids.js';
import { failureNote, friendSummary, unreachedDetail } from '../rules/details.js';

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
    await lockFriendImport(tx, run.jobId);
    const { total, tally } = await readStanding(tx, run.id);
    const summary = friendSummary(total, tally, { hasEnded: true });
    const processed = tally.get('processed');
    const note = failureNote(run, run.options.language);
    if (note) await accountForUnreached(tx, run, total);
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

/** Makes a stopped import's details add up to its total. */
async function accountForUnreached(tx: Transaction, run: Run, total: number): Promise<void> {
  if (!mayGoOn(run.kind, await findFriendImport(tx, run.jobId))) return;
  await tx.run('savepoint unreached');
  try {
    // It stopped before it had read its file, so any details are those of an earlier attempt.
    if (total === 0) await deleteDetails(tx, run.jobId);
    for await (const page of idsLeft(tx, run.id, cancellationSignal()))
      await insertDetails(
        tx,
        { importId: run.jobId, language: run.options.language },
        page.map(unreachedDetail),
      );
  } catch (err) {
    // The details may be the very thing that the database refuses, and the import must still end.
    if (!(err instanceof pg.DatabaseError) || isContention(err)) throw err;
    await tx.run('rollback to unreached');
    log.warn(
      { err, job: run.jobId },
      'A stopped friend import could not list the rows that it never reached',
    );
  }
}
