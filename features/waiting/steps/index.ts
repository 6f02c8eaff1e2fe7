import { claimRun } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { finishRun } from '../../../activities/run/finish.js';
import { closeRun } from '../../../db/runs/fence.js';
import { getRun } from '../../../db/runs/runs.js';
import { readTally } from '../../../db/runs/tally.js';
import { hasClosed } from '../../../vocabulary/run-states.js';
import type { Claim, Closing, Finalized, Prepared, RunRef } from '../../../vocabulary/steps.js';
import { findCatchUp } from '../db/catch-ups.js';
import type { CatchUpInput } from '../kind.js';
import { catchUp } from './catch-up.js';
import { lookAtWaitingAccounts } from './upkeep.js';
import { announce, postCaughtUp } from './webhook.js';

function loadCatchUp(deps: Dependencies, input: CatchUpInput): Promise<Claim> {
  return claimRun(deps, { kind: 'catch_up', id: input.catchUpId }, input, {
    lock: (tx) => findCatchUp(tx, input.catchUpId),
    // Its run was begun with the request.
    begin: async () => undefined,
  });
}

async function applyLateRows(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  const { db } = deps;
  const run = await getRun(db, runId);
  if (!hasClosed(run)) await catchUp(deps, run, (await findCatchUp(db, run.jobId))?.friend ?? undefined);
  // Whoever has asked waits for this.
  await closeRun(db, runId, {});
  return { total: 0, processed: 0, lanes: 0 };
}

async function finalizeCatchUp(deps: Dependencies, closing: Closing): Promise<Finalized> {
  const finalized = await finishRun(deps, closing, async (tx, { id }) => ({
    status: 'finished',
    stats: {},
    counts: { updated: (await readTally(tx, id)).get('updated') },
  }));
  await announce(deps, closing.runId);
  return finalized;
}

export const steps = {
  loading: { loadCatchUp },
  long: { applyLateRows },
  short: { finalizeCatchUp, postCaughtUp },
  upkeep: { caughtUp: lookAtWaitingAccounts },
};
