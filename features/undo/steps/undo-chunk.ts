import { saveChangeSet } from '../../../db/changes/change-sets.js';
import { entriesOfRuns, type RunEntries, replaceEntries } from '../../../db/changes/memory.js';
import { changesOfFriends } from '../../../db/changes/owed.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import { postponeIds } from '../../../db/chunks/postpone.js';
import { editFriends } from '../../../db/cms/friend-edits.js';
import type { Transaction } from '../../../db/database.js';
import { cellsChanged, type OwedChange } from '../../../rules/changes/friend-change.js';
import { Tally } from '../../../rules/stats.js';
import { saveCorrections, settleChanges } from '../db/owed-changes.js';
import { changesToUndo } from '../db/undo-chunks.js';
import { type Undoing, undoFor } from '../rules/undo-chain.js';
import type { UndoScope } from './undo-scope.js';

/** Counts cells. Those `restored` or `kept` are done with; a repeated undo tries the `refused` and `missing` again. */
export async function undoChunk(tx: Transaction, scope: UndoScope, ref: ChunkRef): Promise<Tally> {
  const { accountId, mappings, imports } = scope;
  // No lock is needed to read these: an account's runs take turns, and each friend is in only one chunk.
  const owed = await changesToUndo(tx, ref, scope.undone);
  const chains = await chainsOfFriends(tx, scope, owed);

  const entries = await entriesOfFriends(tx, scope, [...chains.keys()]);

  const decided = new Map<string, Undoing>();
  const targets = mappings.map(({ target }) => target);
  const { friends, edits, refused, postponed } = await editFriends(
    tx,
    { accountId, targets },
    [...chains.keys()],
    (friend) => {
      const undoing = undoFor(mappings, imports, friend, chains.get(friend.id) ?? [], entries.get(friend.id));
      decided.set(friend.id, undoing);
      return undoing.edit;
    },
  );
  const settled = new Set(friends.map(({ id }) => id));
  const undoings = friends.flatMap(({ id }) => decided.get(id) ?? []);

  // The values that stay are recorded as an import's confirmed ones are.
  const edited = new Set(edits.map(({ friend }) => friend.id));
  const keptOf = (id: string): number[] => decided.get(id)?.kept ?? [];
  await saveChangeSet(tx, ref, {
    edits,
    unchanged: [...settled].filter((id) => !edited.has(id) && keptOf(id).length > 0),
    given: (id) => mappings.map((_, index) => keptOf(id).includes(index) || undefined),
  });
  await saveCorrections(
    tx,
    undoings.flatMap(({ corrected }) => corrected),
  );
  await replaceEntries(
    tx,
    friends.flatMap(({ id }) => decided.get(id)?.memory.map((own) => ({ ...own, friend: id })) ?? []),
  );
  await postponeIds(tx, ref, postponed);
  const done = owed.filter(({ id }) => !postponed.has(id));
  await settleChanges(tx, done, settled);

  const tally = new Tally();
  let cells = 0;
  for (const change of done) {
    if (settled.has(change.id)) cells += cellsChanged(change);
    else tally.add(refused.has(change.id) ? 'refused' : 'missing', cellsChanged(change));
  }
  for (const { restored } of undoings) tally.add('restored', restored);
  tally.add('kept', cells - tally.get('restored'));
  tally.add('processed', chains.size - postponed.size);
  return tally;
}

/** For each friend, the changes to undo and the other jobs' changes that this may affect, oldest first. */
async function chainsOfFriends(
  tx: Transaction,
  { others }: UndoScope,
  owed: OwedChange[],
): Promise<Map<string, OwedChange[]>> {
  const found = [owed];
  for (const { runIds, reachedBy } of others) {
    const ids = owed.filter(reachedBy).map(({ id }) => id);
    found.push(await changesOfFriends(tx, runIds, ids));
  }
  const chains = new Map<string, OwedChange[]>();
  for (const change of found.flat().sort((a, b) => a.runId - b.runId)) {
    const chain = chains.get(change.id);
    if (chain) chain.push(change);
    else chains.set(change.id, [change]);
  }
  return chains;
}

async function entriesOfFriends(
  tx: Transaction,
  { imports }: UndoScope,
  ids: string[],
): Promise<Map<string, RunEntries[]>> {
  const byFriend = new Map<string, RunEntries[]>();
  for (const own of await entriesOfRuns(tx, ids, [...imports.keys()]))
    byFriend.set(own.friend, [...(byFriend.get(own.friend) ?? []), own]);
  return byFriend;
}
