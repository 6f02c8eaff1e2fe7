import { cancellationSignal } from '@temporalio/activity';
import { saveChangeSet } from '../../db/changes/change-sets.js';
import { saveMatched } from '../../db/changes/matched.js';
import { postpone } from '../../db/chunks/postpone.js';
import { type Decide, editChangingFriends, editFriends, rehearseEdits } from '../../db/cms/friend-edits.js';
import type { Transaction } from '../../db/database.js';
import { ChunkRows, friendOfRecord } from '../../db/match/staged-rows.js';
import { ChunkFriends } from '../../rules/rows/chunk-friends.js';
import { Tally } from '../../rules/stats.js';
import { passOverCorrected } from './added-before.js';
import { addedBefore, recordAdding } from './added-once.js';
import { logRows } from './log-rows.js';
import { countKeys, previewEdits } from './preview-edits.js';
import { recallMemory, saveMemory } from './remember.js';
import type { ChunkInHand, StagedJob } from './staged-job.js';

/** Gives every row of the chunk its one outcome. A dry run differs only in that it neither locks nor writes. */
export async function importChunk(tx: Transaction, job: StagedJob, number: number): Promise<Tally> {
  const { run, reader, writes } = job;
  const { mappings } = reader.plan;
  const ref = { runId: run.id, chunk: number };
  const rows = new ChunkRows(tx, run.id, number, cancellationSignal(), job.screen);
  const requests = new ChunkFriends(reader, run.options.duplicates ?? 'agree');
  const tally = new Tally();
  const chunk: ChunkInHand = { ...job, tx, ref, rows, requests, tally };

  // Check.
  await checkRows(chunk);
  const ids = await passOverCorrected(chunk, requests.close());
  await recallMemory(chunk, ids);
  const decide: Decide = (await job.late?.decider(chunk, ids)) ?? ((friend) => requests.decide(friend));

  // All that goes through the rows again comes before the locks, as far as it can: a friend may have millions.
  await logRows(chunk, (row) => requests.isLost(row));
  await recordAdding(chunk);
  rows.release();

  // Lock and write.
  const scope = { accountId: run.accountId, targets: mappings.map(({ target }) => target) };
  const edit = job.mostlyChanges ? editFriends : editChangingFriends;
  const outcome = await (writes ? edit : rehearseEdits)(tx, scope, ids, decide);
  const { edits, postponed } = outcome;
  job.mostlyChanges = edits.length * 2 > ids.length;
  const { unchanged, troubled } = requests.settle(ids, outcome, tally);

  // Record.
  const given = (id: string): unknown[] => requests.get(id)?.asked ?? [];
  const rowOf = (id: string, position: number): number | undefined => requests.get(id)?.rowOf(position);
  if (writes) await saveChangeSet(tx, ref, { ...(await saveMemory(chunk, outcome, unchanged)), given });
  else await previewEdits(tx, run.id, mappings, { edits, rowOf }, tally);
  if (writes) await saveMatched(tx, ref, requests.matched());
  if (troubled.size > 0) await logRows(chunk, ({ friend = '' }) => troubled.has(friend));
  if (troubled.size + postponed.size > 0) await recordAdding(chunk);
  await job.late?.record(chunk, outcome);
  await postpone(tx, ref, postponed, friendOfRecord);
  return tally;
}

async function checkRows(chunk: ChunkInHand): Promise<void> {
  for await (const page of chunk.rows.pages()) {
    const wasAdded = await addedBefore(chunk, page);
    for (const row of page) chunk.requests.take(row, wasAdded);
    if (!chunk.writes)
      countKeys(
        page.filter((row) => !chunk.reader.leftOut(row)),
        chunk.tally,
      );
  }
}
