// A forgetting's steps. They are told only its id, as a key must not reach Temporal.

import { claimRun } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { finishRun } from '../../../activities/run/finish.js';
import { moveLineUp } from '../../../activities/run/waiting.js';
import { closeRun } from '../../../db/runs/fence.js';
import { waitForLogsBeingStored } from '../../../db/runs/log-lock.js';
import { getRun } from '../../../db/runs/runs.js';
import { hasClosed } from '../../../vocabulary/run-states.js';
import type { Claim, Closing, Finalized, Prepared, RunRef, SliceResult } from '../../../vocabulary/steps.js';
import {
  findForgettingRow,
  finishForgetting,
  forgettingsToRetry,
  leftSoFar,
  noteLeft,
} from '../db/forgettings.js';
import { erase } from '../forget/erase.js';
import { withOlderFiles } from '../forget/left.js';
import { readScope } from '../forget/scope.js';
import type { ForgettingInput } from '../kind.js';

function loadForgetting(deps: Dependencies, input: ForgettingInput): Promise<Claim> {
  return claimRun(deps, { kind: 'forgetting', id: input.forgettingId }, input, {
    lock: (tx) => findForgettingRow(tx, input.forgettingId),
    begin: async (_, { status }) => (status === 'finished' ? undefined : {}),
  });
}

async function erasePerson(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  const run = await getRun(deps.db, runId);
  if (!hasClosed(run)) {
    await waitForLogsBeingStored(deps.db, run.accountId);
    const scope = await readScope(deps, run);
    if (scope) await noteLeft(deps.db, run.jobId, await erase(scope));
  }
  return { total: 0, processed: 0, lanes: 1 };
}

/** Nothing more is removed, so the account's jobs need not wait for this. */
async function listWhatIsLeft(deps: Dependencies, { runId }: RunRef): Promise<SliceResult> {
  const { db } = deps;
  await closeRun(db, runId, {});
  const run = await getRun(db, runId);
  await moveLineUp(deps, run);
  const [scope, left] = [await readScope(deps, run), await leftSoFar(db, run.jobId)];
  if (scope && left && !run.error && !run.cancelled)
    await finishForgetting(db, run.jobId, await withOlderFiles(scope, left));
  return { total: 0, processed: 0, done: true };
}

function finalizeForgetting(deps: Dependencies, closing: Closing): Promise<Finalized> {
  return finishRun(deps, closing, async (tx, { jobId }) => ({
    status: (await findForgettingRow(tx, jobId))?.status ?? 'finished',
    stats: {},
    counts: {},
  }));
}

/** Those that a server's refusal has stopped. A crash stops none. */
async function retryForgettings({ db, client }: Dependencies): Promise<number> {
  const ids = await forgettingsToRetry(db);
  for (const id of ids) await client.start({ kind: 'forgetting', id }, {});
  return ids.length;
}

export const steps = {
  loading: { loadForgetting },
  long: { erasePerson, listWhatIsLeft },
  short: { finalizeForgetting },
  upkeep: { forgettings: retryForgettings },
};
