// Reads and writes a chunk's part of the memory, inside that chunk's transaction.

import type { ChunkWork } from '../../db/changes/change-sets.js';
import { type RunEntries, recall, saveEntries } from '../../db/changes/memory.js';
import type { EditOutcome } from '../../db/cms/friend-edits.js';
import { remembers, targetName } from '../../rules/plan/plan.js';
import type { ChunkInHand } from './staged-job.js';

/** No lock is needed: an account's runs take turns, and a friend is in one chunk. */
export async function recallMemory(
  { tx, reader, requests, hasMemory }: ChunkInHand,
  ids: string[],
): Promise<void> {
  if (!hasMemory) return;
  for (const [position, mapping] of reader.plan.mappings.entries()) {
    if (!remembers(mapping)) continue;
    const wanted = ids.flatMap((id): Parameters<typeof recall>[2] => {
      const own = requests.get(id)?.wantedMemory(position);
      return own ? [[id, own]] : [];
    });
    for (const [id, remembered] of await recall(tx, targetName(mapping.target), wanted))
      requests.get(id)?.recall(position, remembered);
  }
}

/**
 * Stores what the friends who went in leave to remember. Gives the work for the change set: undo finds the memory
 * through that, so a value whose memory alone has changed is recorded as changing to itself.
 */
export async function saveMemory(
  { tx, run, reader, requests }: ChunkInHand,
  { friends, edits }: EditOutcome,
  unchanged: string[],
): Promise<Omit<ChunkWork, 'given'>> {
  if (!reader.plan.mappings.some(remembers)) return { edits, unchanged };
  const targets = reader.plan.mappings.map(({ target }) => targetName(target));
  const recorded = new Map(edits.map((edit) => [edit.friend.id, edit]));
  const entries: RunEntries[] = [];
  for (const friend of friends) {
    const { toRemember, objection } = requests.get(friend.id) ?? {};
    if (!toRemember || objection) continue;
    const values = targets.map((_, position) => recorded.get(friend.id)?.values[position]);
    for (const [position, own] of toRemember) {
      entries.push({ friend: friend.id, target: targets[position] ?? '', runId: run.id, entries: own });
      if (values[position] === undefined) values[position] = friend.values[position];
    }
    recorded.set(friend.id, { friend, values });
  }
  await saveEntries(tx, entries);
  return { edits: [...recorded.values()], unchanged: unchanged.filter((id) => !recorded.has(id)) };
}
