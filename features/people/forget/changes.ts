// The person in the account's change sets.

import { setsOfRun } from '../../../db/changes/change-sets.js';
import { dropMemory } from '../../../db/changes/memory.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import type { FriendChange } from '../../../rules/changes/friend-change.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import { countRemoved } from '../db/forgettings.js';
import { deletedAmong, erasedAmong } from '../db/friends.js';
import {
  changesOfFriend,
  correctionsOf,
  eraseFromSet,
  recordsWith,
  setsOfFriend,
} from '../db/kept-changes.js';
import { asText, type ChangedCell, changedCells } from '../rules/changed-cells.js';
import { fieldOf } from '../rules/keys.js';
import { LARGEST_FAMILY, type Trace } from '../rules/person.js';
import type { Scope } from './scope.js';

export interface ChangeFindings {
  /** Those in which someone else's value names the person, as a referrer's phone does. */
  citing: ChunkRef[];
  /** Keys of the person that another friend once had too. Those changes stay, for that friend's undo. */
  formerlyShared: Trace[];
}

export function mappingsOf({ runs }: Scope, runId: number): Mapping[] {
  return runs.find(({ id }) => id === runId)?.plan?.mappings ?? [];
}

/** The keys and names that the friend had before an import changed them, or got from one. */
export async function learnFromChanges(scope: Scope, id: string): Promise<void> {
  const { db, account, person, keyFields } = scope;
  for (const change of await changesOfFriend(db, account.id, id)) {
    for (const { mapping, target, from, to } of changedCells(mappingsOf(scope, change.runId), change)) {
      const [field, texts] = [fieldOf(target), [asText(mapping, from), asText(mapping, to)]];
      if (field === 'firstname' || field === 'display_name') person.add({ names: texts });
      if (keyFields.includes(field))
        person.learn(
          texts.flatMap((text) => person.keys.readLeniently(field, text)),
          'stored',
        );
    }
  }
}

/** The person's keys in a cell: those that the friend had as a key of their own, and those that they only cite. */
function tracesIn(
  { person }: Scope,
  { mapping, target, from, to }: ChangedCell,
): Record<'held' | 'cited', Trace[]> {
  const field = fieldOf(target);
  const isKey = person.traces.some((trace) => trace.field === field);
  const traces = [from, to].flatMap((stored) =>
    person.find(asText(mapping, stored), isKey ? field : undefined),
  );
  return {
    held: traces.filter((trace) => trace.field === field),
    cited: traces.filter((trace) => trace.field !== field),
  };
}

/** Reads every change set, for the friends who once had one of the keys. One of them may be the person. */
export async function searchChanges(scope: Scope): Promise<ChangeFindings> {
  const { db, person, signal } = scope;
  const holders = new Map<Trace, Set<string>>();
  const citing: ChunkRef[] = [];
  const mayHold = (text: string): boolean => person.finder.mayHold(text);
  for (const { id: runId, plan, isPurged } of scope.runs) {
    for await (const set of plan && !isPurged ? setsOfRun(db, runId) : []) {
      signal.throwIfAborted();
      let cites = false;
      for (const record of [set.changes, await correctionsOf(db, set)].flatMap((text) =>
        recordsWith(text, mayHold),
      )) {
        if (person.ids.has(record.id)) continue;
        for (const { held, cited } of changedCells(plan?.mappings ?? [], record).map((cell) =>
          tracesIn(scope, cell),
        )) {
          cites ||= cited.length > 0;
          for (const trace of held) {
            const ids = holders.get(trace) ?? new Set();
            if (ids.size <= LARGEST_FAMILY) holders.set(trace, ids.add(record.id));
          }
        }
      }
      if (cites) citing.push({ runId, chunk: set.chunk });
    }
  }
  return { citing, formerlyShared: await weighHolders(scope, holders) };
}

async function weighHolders(
  { db, account, person }: Scope,
  holders: Map<Trace, Set<string>>,
): Promise<Trace[]> {
  const formerlyShared: Trace[] = [];
  const asked = person.traces.flatMap(({ source, field }) => (source === 'asked' ? field : []));
  for (const [trace, held] of holders) {
    const ids = [...held].filter((id) => !person.ids.has(id));
    const deleted = await deletedAmong(db, account.id, ids);
    const living = ids.length - deleted.length;
    const isOnly = person.ids.size === 0 && ids.length === 1;
    const isErased = isOnly && (await erasedAmong(db, account.id, ids, [trace.field, ...asked])).length > 0;
    if (ids.length > LARGEST_FAMILY || (living > 0 && !isErased && trace.source === 'learnt'))
      person.share(trace, ids.length);
    if (!trace.shared && isOnly) person.add({ ids });
    else if (trace.shared || living > 0) formerlyShared.push(trace);
    else person.add({ doubtfulIds: deleted });
  }
  return formerlyShared;
}

export async function eraseChanges(scope: Scope, forgettingId: number, citing: ChunkRef[]): Promise<void> {
  const { db, account, person, signal } = scope;
  await countRemoved(db, forgettingId, 'changes', await dropMemory(db, account.id, person.erasedIds));
  const sets = [...citing];
  for (const id of person.erasedIds) sets.push(...(await setsOfFriend(db, account.id, id)));

  for (const set of new Map(sets.map((ref) => [`${ref.runId} ${ref.chunk}`, ref])).values()) {
    const mappings = mappingsOf(scope, set.runId);
    let count = 0;
    /** With the same value on both sides, a cell counts as never changed. */
    function withoutCitations(change: FriendChange): FriendChange {
      const erased = changedCells(mappings, change)
        .filter((cell) => tracesIn(scope, cell).cited.some(({ shared }) => !shared))
        .map(({ index }) => index);
      count += erased.length;
      const rest = (values: FriendChange['from']): FriendChange['from'] =>
        values.map((value, index) => (erased.includes(index) ? null : value));
      return erased.length === 0 ? change : { ...change, from: rest(change.from), to: rest(change.to) };
    }
    await db.transaction(
      async (tx) => {
        const records = await eraseFromSet(tx, set, person.erasedIds, withoutCitations);
        count += records.flatMap((record) => changedCells(mappings, record)).length;
        await countRemoved(tx, forgettingId, 'changes', count);
      },
      { signal },
    );
  }
}
