import { cancellationSignal } from '@temporalio/activity';
import { editFriends, rehearseEdits } from '../../db/cms/friend-edits.js';
import type { Transaction } from '../../db/database.js';
import { ChunkRows, friendOfRecord } from '../../db/match/staged-rows.js';
import { saveChangeSet } from '../../db/runs/change-sets.js';
import { postpone } from '../../db/runs/postpone.js';
import { Requests, type WasAdded } from '../../rules/requests.js';
import { Tally } from '../../rules/stats.js';
import type { MatchedRow } from '../../rules/table.js';
import { addedBefore, recordAdding } from './added-once.js';
import { logRows } from './log-rows.js';
import { countKeys, previewEdits } from './preview-edits.js';
import type { StagedJob } from './staged-job.js';

/** Gives every row of the chunk its one outcome. A dry run differs only in that it neither locks nor writes. */
export async function importChunk(tx: Transaction, job: StagedJob, chunk: number): Promise<Tally> {
  const { run, reader, writes } = job;
  const { mappings } = reader.plan;
  const rows = new ChunkRows(tx, run.id, chunk, cancellationSignal());
  const wasAddedIn = async (page: MatchedRow[]): Promise<WasAdded | undefined> =>
    job.passesOver ? addedBefore(tx, run.id, reader, page) : undefined;
  const tally = new Tally();

  // Check. A run that release 0.1.0 began has no `language`, and treats a friend's rows as that release did.
  const { duplicates = 'merge', language } = run.options;
  const requests = new Requests(reader, duplicates, language === undefined);
  for await (const page of rows.pages()) {
    const wasAdded = await wasAddedIn(page);
    for (const row of page) requests.take(row, wasAdded);
    if (!writes) countKeys(page, tally);
  }
  const ids = requests.close();

  // The rows that are lost already are logged first, while no friend is locked.
  for await (const page of rows.pages()) {
    await logRows(
      tx,
      job,
      page.filter((row) => requests.isLost(row)),
      requests,
      tally,
    );
  }

  // Lock and write.
  const scope = { accountId: run.accountId, targets: mappings.map(({ target }) => target) };
  const outcome = await (writes ? editFriends : rehearseEdits)(tx, scope, ids, (friend) =>
    requests.decide(friend),
  );
  const { edits, postponed } = outcome;
  const { unchanged, troubled } = requests.settle(ids, outcome, tally);

  // Record.
  if (writes)
    await saveChangeSet(
      tx,
      { runId: run.id, chunk },
      { edits, unchanged, given: (id) => requests.get(id)?.asked ?? [] },
    );
  else await previewEdits(tx, run.id, mappings, { edits, requests }, tally);
  const recordsAdding = writes && job.adds;
  for await (const page of troubled.size > 0 || recordsAdding ? rows.pages() : []) {
    await logRows(
      tx,
      job,
      page.filter(({ friend = '' }) => troubled.has(friend)),
      requests,
      tally,
    );
    if (!recordsAdding) continue;
    const wasAdded = await wasAddedIn(page);
    const done = page.filter(({ friend = '' }) => !postponed.has(friend));
    await recordAdding(
      tx,
      run.id,
      reader,
      done.map((row) => [row, requests.addedBy(row, wasAdded)]),
    );
  }
  await postpone(tx, { runId: run.id, chunk }, postponed, friendOfRecord);
  return tally;
}
