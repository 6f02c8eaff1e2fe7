import { editFriends } from '../../db/cms/friend-edits.js';
import type { Transaction } from '../../db/database.js';
import { takeChangeSet } from '../../db/runs/change-sets.js';
import { commitChunk } from '../../db/runs/chunks.js';
import { planOf, type Run, undoneRunId } from '../../db/runs/runs.js';
import { cellsChanged, undoFor } from '../../rules/changes.js';
import { Tally } from '../../rules/stats.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { type NextChunk, workThroughChunks } from '../run/slice.js';

export function undoChunks(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  async function setUp(run: Run): Promise<NextChunk> {
    return () => commitChunk(deps.db, { runId: run.id }, (tx, chunk) => undoChunk(tx, run, chunk));
  }
  return workThroughChunks(deps, slice, setUp);
}

/** A cell is kept if it was edited since, its friend is gone, or a constraint refuses the old value. */
async function undoChunk(tx: Transaction, run: Run, chunk: number): Promise<Tally> {
  const { mappings } = planOf(run);
  const changes = await takeChangeSet(tx, undoneRunId(run), chunk);
  const byFriend = new Map(changes.map((change) => [change.id, change]));
  const scope = { accountId: run.accountId, targets: mappings.map(({ target }) => target) };
  const { edits } = await editFriends(tx, scope, [...byFriend.keys()], (friend) => {
    const change = byFriend.get(friend.id);
    return change && undoFor(mappings, friend, change);
  });

  const changed = changes.reduce((sum, change) => sum + cellsChanged(change), 0);
  const restored = edits.reduce(
    (sum, { values }) => sum + values.filter((value) => value !== undefined).length,
    0,
  );
  const tally = new Tally();
  tally.add('processed', changes.length);
  tally.add('restored', restored);
  tally.add('kept', changed - restored);
  return tally;
}
