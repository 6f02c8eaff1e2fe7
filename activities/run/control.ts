import { betweenChunks } from '../../db/runs/fence.js';
import { getRun, moveRun } from '../../db/runs/runs.js';
import { hasTurn } from '../../db/runs/turns.js';
import { recordsOf } from '../../runtime/features.js';
import { mayGoOn, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Counts, Subject } from '../../vocabulary/runs.js';
import type { RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from './dependencies.js';
import { readCounts } from './progress.js';
import { moveLineUp, showWaiting } from './waiting.js';

export async function checkTurn({ db }: Dependencies, { runId }: RunRef): Promise<boolean> {
  const run = await getRun(db, runId);
  const turn = await hasTurn(db, run);
  await showWaiting(db, run);
  return turn;
}

/** Stored, so that a paused job stays paused when its workflow is replaced, and shows so without a worker. */
export async function recordPause(
  deps: Dependencies,
  { runId, paused }: RunRef & { paused: boolean },
): Promise<Counts> {
  const { db } = deps;
  await betweenChunks(db, runId, (tx) => moveRun(tx, runId, paused ? 'pause' : 'resume'));
  const run = await getRun(db, runId);
  await showWaiting(db, run);
  if (paused && !RUN_KINDS[run.kind].writes) await moveLineUp(deps, run);
  return readCounts(db, runId);
}

/** Whether the subject's row, as it is now, allows a new run. */
export async function mayRun({ db }: Dependencies, { kind, id }: Subject): Promise<boolean> {
  return mayGoOn(kind, await recordsOf(kind).findRow(db, id));
}
