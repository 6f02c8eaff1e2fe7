import type { Edit, StoredFriend } from '../../rules/changes/stored-values.js';
import type { Postponed } from '../chunks/postpone.js';
import type { Transaction } from '../database.js';
import { isContention, type Refusal } from '../sqlstate.js';
import { type FriendScope, readFriends, writeFriends } from './friend-values.js';
import { writeInTime } from './write-in-time.js';

/** A friend who is in none of these is gone. */
export interface EditOutcome {
  /** As they were read, whether or not they have an edit. */
  friends: StoredFriend[];
  edits: Edit[];
  refused: Map<string, Refusal>;
  /** Untouched, and to be handed to `postpone`. */
  postponed: Postponed;
}

/** Decides from a friend's stored values alone, as it may be asked twice. */
export type Decide = (friend: StoredFriend) => Edit | undefined;

interface Locks {
  friends: StoredFriend[];
  /** The ids of those whom another transaction holds. */
  held: string[];
  /** Those whom row-level security lets this role read, but not change. */
  forbidden: StoredFriend[];
}

/** What `editFriends` would do, without a lock or a write. */
export async function rehearseEdits(
  tx: Transaction,
  scope: FriendScope,
  ids: string[],
  decide: Decide,
): Promise<EditOutcome> {
  const friends = await readFriends(tx, scope, ids);
  return { friends, edits: editsOf(friends, decide), refused: new Map(), postponed: new Map() };
}

/** Locks the friends, and writes what `decide` makes of each. One who is held, slow or refused stops no other. */
export async function editFriends(
  tx: Transaction,
  scope: FriendScope,
  ids: string[],
  decide: Decide,
): Promise<EditOutcome> {
  const { results, refused, postponed } = await writeInTime(tx, scope.accountId, ids, async (part) => {
    const locks = await lockFreeFriends(tx, scope, part);
    const edits = editsOf(locks.friends, decide);
    const written = edits.length === 0 ? 0 : await writeFriends(tx, scope, edits);
    return written === edits.length ? { ...locks, edits } : undefined;
  });
  const [friends, held] = [results.flatMap((result) => result.friends), { locked: true }];
  for (const result of results) {
    for (const id of result.held) postponed.set(id, held);
    for (const friend of result.forbidden) {
      if (decide(friend)) refused.set(friend.id, { by: 'policy' });
      else friends.push(friend);
    }
  }
  return {
    friends,
    edits: results.flatMap((result) => result.edits),
    refused,
    postponed,
  };
}

/** As `editFriends`, but it looks first, and locks only those who would change. That costs a second read of them. */
export async function editChangingFriends(
  tx: Transaction,
  scope: FriendScope,
  ids: string[],
  decide: Decide,
): Promise<EditOutcome> {
  const seen = await rehearseEdits(tx, scope, ids, decide);
  const changing = new Set(seen.edits.map(({ friend }) => friend.id));
  const outcome = await editFriends(tx, scope, [...changing], decide);
  return { ...outcome, friends: [...seen.friends.filter(({ id }) => !changing.has(id)), ...outcome.friends] };
}

/** Never waits for a friend, so it cannot close a deadlock's circle. */
async function lockFreeFriends(tx: Transaction, scope: FriendScope, ids: string[]): Promise<Locks> {
  const friends = await readFriends(tx, scope, ids, 'skip locked');
  if (friends.length === ids.length) return { friends, held: [], forbidden: [] };

  // A friend who is held, one who is forbidden and one who is gone are all skipped alike.
  let anyHeld = false;
  await tx.run('savepoint skipped');
  try {
    friends.push(...(await readFriends(tx, scope, idsNotAmong(friends, ids), 'nowait')));
  } catch (error) {
    if (!isContention(error)) throw error;
    await tx.run('rollback to skipped');
    anyHeld = true;
  }
  const existing = await readFriends(tx, scope, idsNotAmong(friends, ids));
  return anyHeld
    ? { friends, held: existing.map(({ id }) => id), forbidden: [] }
    : { friends, held: [], forbidden: existing };
}

function idsNotAmong(friends: StoredFriend[], ids: string[]): string[] {
  const found = new Set(friends.map(({ id }) => id));
  return ids.filter((id) => !found.has(id));
}

function editsOf(friends: StoredFriend[], decide: Decide): Edit[] {
  return friends.map(decide).filter((edit) => edit !== undefined);
}
