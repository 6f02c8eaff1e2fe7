// Keeps a file's unmatched rows, in the transaction that stages it. A check only counts them.

import { cancellationSignal } from '@temporalio/activity';
import { loadScreen } from '../../../activities/mapping/forgotten-rows.js';
import type { Transaction } from '../../../db/database.js';
import { stagedChunks } from '../../../db/match/staged-rows.js';
import type { Run } from '../../../db/runs/runs.js';
import { addToTally } from '../../../db/runs/tally.js';
import { resembles } from '../../../rules/changes/resemblance.js';
import { addedTargets } from '../../../rules/plan/plan.js';
import type { RowReader } from '../../../rules/rows/row-reader.js';
import { Tally } from '../../../rules/stats.js';
import { partsOf } from '../../../runtime/features.js';
import { JobError } from '../../../vocabulary/faults.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { beginLateRun } from '../db/late-runs.js';
import { keepNewRows, listNewRows, overlapsOfNewRows } from '../db/rows.js';
import { activeWaits, beginWait, promiseAdding } from '../db/waits.js';
import type { WaitingRow } from '../rules/waiting-rows.js';
import { createWaitingRule, orderMatters } from '../rules/waiting-rows.js';

export async function keepWaitingRows(tx: Transaction, run: Run, reader: RowReader): Promise<void> {
  const { plan, layout, findings } = reader;
  const asWaiting = createWaitingRule(reader);
  const screen = await loadScreen(tx, run.accountId, reader);
  let matched = 0;
  async function* batches(): AsyncGenerator<WaitingRow[]> {
    for await (const chunk of stagedChunks(tx, run.id, cancellationSignal())) {
      for await (const page of chunk.pages()) {
        const unmatched = page.filter(({ friend }) => friend === undefined);
        matched += page.length - unmatched.length;
        yield unmatched.flatMap((row) => asWaiting(screen?.(row) ?? row) ?? []);
      }
    }
  }
  const count = await listNewRows(tx, batches());
  if (count === 0) return;
  // Otherwise the file's friends have told whether it was added before.
  if (count > matched) await refuseIfWaitingAlready(tx, run, reader);

  const tally = new Tally();
  tally.add('waiting', count);
  await addToTally(tx, run.id, 0, tally);
  if (!RUN_KINDS[run.kind].writes) return;
  await beginWait(tx, run);
  await keepNewRows(tx, run, { isOrdered: orderMatters(plan, run.options.duplicates) });
  await promiseAdding(tx, run.id, layout.origin, addedTargets(plan));
  await beginLateRun(tx, run.id, findings);
}

/** A file that was saved anew has other bytes, and would add its strangers' numbers twice when they come. */
async function refuseIfWaitingAlready(tx: Transaction, run: Run, { plan, layout }: RowReader): Promise<void> {
  const [target] = addedTargets(plan);
  if (!target || run.options.again || layout.corrects) return;
  for (const hooks of partsOf('jobs')) if (await hooks.mayResemble?.(tx, run.jobId)) return;
  const waits = (await activeWaits(tx, run.accountId)).filter(({ jobId }) => jobId !== run.jobId);
  const overlaps = await overlapsOfNewRows(
    tx,
    run.accountId,
    waits.map(({ runId }) => runId),
  );
  const alike = overlaps.find(resembles);
  const job = waits.find(({ runId }) => runId === alike?.runId)?.jobId;
  if (alike && job) throw new JobError('already_imported.alike', { job, target, friends: alike.shared });
}
