// Lets waiting rows go in, one import after another, while `holder` has the account's turn.

import { cancellationSignal } from '@temporalio/activity';
import { importChunk } from '../../../activities/mapping/import-chunk.js';
import type { StagedJob } from '../../../activities/mapping/staged-job.js';
import { loadStagedJob } from '../../../activities/mapping/staged-job.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { commitChunk } from '../../../db/chunks/chunks.js';
import { dropWork } from '../../../db/chunks/staging.js';
import type { Run } from '../../../db/runs/runs.js';
import { getRun } from '../../../db/runs/runs.js';
import { Tally } from '../../../rules/stats.js';
import { log } from '../../../runtime/log.js';
import { lookForFriends, markSettled, whileLooking } from '../db/hits.js';
import { lateRunsWithChunks, laterExclusiveLists } from '../db/late-runs.js';
import { activeWaits, lockWait } from '../db/waits.js';
import { lateRules } from './late-chunk.js';
import type { Staged } from './stage-late.js';
import { Coming, stageLateRows } from './stage-late.js';
import { announce } from './webhook.js';

/** For all friends, or for one. It can be begun again at any point: a row leaves its wait as it is written. */
export async function catchUp(deps: Dependencies, holder: Run, friend?: string): Promise<void> {
  const { db } = deps;
  const { accountId } = holder;
  let waits = await activeWaits(db, accountId);
  if (waits.length === 0) return;
  for (const runId of await lateRunsWithChunks(db, accountId)) await dropWork(db, runId);

  // Whoever comes after this look waits for the next, so that nobody gets a later file before an earlier one.
  const look = friend ? undefined : await whileLooking(db, (tx) => lookForFriends(tx, accountId, waits));
  if (look?.isSettled) return;
  const coming = new Coming(accountId, look?.friends ?? [friend ?? ''], { areAll: Boolean(look) });
  for (;;) {
    const staged = await stageLateRows(db, holder, waits, coming);
    if (!staged) break;
    if (!(await writeLateRows(deps, holder, staged, coming))) return;
    waits = waits.filter(({ runId }) => runId > staged.wait.runId);
  }
  if (look) await markSettled(db, accountId, look);
}

/** Otherwise an earlier file's rows would go in after this one's. */
export async function catchUpBefore(deps: Dependencies, run: Run): Promise<void> {
  await catchUp(deps, run);
  await announce(deps, run.id).catch((err) => log.warn({ err }, 'Upkeep will tell of late rows'));
}

/** False if the holder has lost its turn. */
async function writeLateRows(
  deps: Dependencies,
  holder: Run,
  { wait, runId }: Staged,
  coming: Coming,
): Promise<boolean> {
  const { db } = deps;
  const staged = await loadStagedJob(db, await getRun(db, runId));
  const job: StagedJob = {
    ...staged,
    screen: (row) => coming.screen(staged.screen?.(row) ?? row),
    late: lateRules(deps, holder, wait, await laterExclusiveLists(db, wait, holder.accountId)),
  };
  for (;;) {
    cancellationSignal().throwIfAborted();
    const attempt = await commitChunk(db, { runId, during: holder.id }, async (tx, chunk) =>
      (await lockWait(tx, wait.runId)) ? importChunk(tx, job, chunk) : new Tally(),
    );
    if (attempt === 'none_left' || attempt === 'closed') return attempt === 'none_left';
  }
}
