import { betweenChunks } from '../../db/runs/fence.js';
import { getRun, setPaused } from '../../db/runs/runs.js';
import { hasTurn } from '../../db/runs/turns.js';
import type { Counts } from '../../vocabulary/runs.js';
import type { RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from './dependencies.js';
import { readCounts } from './progress.js';

export async function checkTurn({ db }: Dependencies, { runId }: RunRef): Promise<boolean> {
  return hasTurn(db, await getRun(db, runId));
}

/** Stored, so that a paused job stays paused when its workflow is replaced, and shows so without a worker. */
export async function recordPause(
  { db }: Dependencies,
  { runId, paused }: RunRef & { paused: boolean },
): Promise<Counts> {
  await betweenChunks(db, runId, (tx) => setPaused(tx, runId, paused));
  return readCounts(db, runId);
}
