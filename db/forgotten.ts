// Who has been forgotten, as far as imports and exports must know: friends' ids, and keyed hashes of keys.

import { createHmac } from 'node:crypto';
import type { KeyValue } from '../rules/people/keys.js';
import { nameOf } from '../rules/people/keys.js';
import type { Sql } from './database.js';

export interface Forgotten {
  friends: Set<string>;
  hasKey(key: KeyValue): boolean;
}

/** SQL for the ids of the account's forgotten friends. */
export function forgottenFriends(accountId: number): string {
  return `select friend_id from friendmap.forgotten_friend where account_id = ${accountId}`;
}

export function hashOfKey(secret: string, key: KeyValue): string {
  return createHmac('sha256', secret).update(nameOf(key)).digest('hex');
}

/** Undefined if nobody is. */
export async function readForgotten(sql: Sql, accountId: number): Promise<Forgotten | undefined> {
  const found = await sql.first<{ secret: string; friends: string[]; hashes: string[] }>(
    `select secret, array(${forgottenFriends(accountId)})::text[] as friends,
       array(select hash from friendmap.forgotten_key where account_id = $1) as hashes
     from friendmap.hash_secret where account_id = $1`,
    [accountId],
  );
  if (!found || found.friends.length + found.hashes.length === 0) return undefined;
  const hashes = new Set(found.hashes);
  return { friends: new Set(found.friends), hasKey: (key) => hashes.has(hashOfKey(found.secret, key)) };
}
