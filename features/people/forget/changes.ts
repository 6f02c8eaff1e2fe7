// Takes the person out of the account's change sets.

import { setsOfRun } from '../../../db/changes/change-sets.js';
import { dropMemory } from '../../../db/changes/memory.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import type { Transaction } from '../../../db/database.js';
import type { FriendChange } from '../../../rules/changes/friend-change.js';
import type { Stored } from '../../../rules/changes/stored-values.js';
import { fieldOf } from '../../../rules/people/keys.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import { countRemoved } from '../db/forgettings.js';
import { correctionsOf, eraseFromSet, recordsWith, setsOfFriend } from '../db/kept-changes.js';
import { asText, changedCells } from '../rules/changed-cells.js';
import type { Finder } from '../rules/finder.js';
import type { Scope } from './scope.js';

/** The friend's own go whole. Someone else's loses only a cell that holds a key which nobody else has. */
export async function eraseChanges(scope: Scope): Promise<void> {
  const { db, account, finder, forgettingId, signal } = scope;
  const { friend } = finder.person;
  const ids = friend === undefined ? [] : [friend];
  await db.transaction(async (tx) =>
    countRemoved(tx, forgettingId, 'changes', await dropMemory(tx, account.id, ids)),
  );

  const sets = [
    ...(await setsCitingThem(scope)),
    ...(friend ? await setsOfFriend(db, account.id, friend) : []),
  ];
  for (const set of new Map(sets.map((ref) => [`${ref.runId} ${ref.chunk}`, ref])).values()) {
    const mappings = scope.runs.find(({ id }) => id === set.runId)?.plan?.mappings ?? [];
    let count = 0;
    /** With the same value on both sides, a cell counts as never changed. */
    function withoutKeys(change: FriendChange): FriendChange {
      const erased = cellsWithKey(finder, mappings, change);
      count += erased.length;
      const rest = (values: Stored[]): Stored[] =>
        values.map((value, index) => (erased.includes(index) ? null : value));
      return erased.length === 0 ? change : { ...change, from: rest(change.from), to: rest(change.to) };
    }
    async function erase(tx: Transaction): Promise<void> {
      const records = await eraseFromSet(tx, set, ids, withoutKeys);
      count += records.flatMap((record) => changedCells(mappings, record)).length;
      await countRemoved(tx, forgettingId, 'changes', count);
    }
    await db.transaction(erase, { signal });
  }
}

/** Their indexes. */
function cellsWithKey(finder: Finder, mappings: Mapping[], change: FriendChange): number[] {
  return changedCells(mappings, change).flatMap(({ index, mapping, target, from, to }) =>
    [from, to].some((stored) => finder.isIn(asText(mapping, stored), fieldOf(target))) ? index : [],
  );
}

async function setsCitingThem({ db, finder, runs, signal }: Scope): Promise<ChunkRef[]> {
  const citing: ChunkRef[] = [];
  for (const { id: runId, plan, isPurged } of finder.person.keys.length > 0 ? runs : []) {
    for await (const set of plan && !isPurged ? setsOfRun(db, runId) : []) {
      signal.throwIfAborted();
      const records = [set.changes, await correctionsOf(db, set)].flatMap((packed) =>
        recordsWith(packed, (text) => finder.mayHold(text)),
      );
      if (records.some((record) => cellsWithKey(finder, plan?.mappings ?? [], record).length > 0))
        citing.push({ runId, chunk: set.chunk });
    }
  }
  return citing;
}
