// Writes and removes what makes a forgetting last. Imports read it through `db/forgotten.ts`.

import type { Job } from '../../../db/cms/jobs.js';
import type { Sql, Transaction } from '../../../db/database.js';
import { hashOfKey } from '../../../db/forgotten.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { isUploadPath } from '../../../storage/paths.js';

async function hashesOf(sql: Sql, accountId: number, keys: KeyValue[]): Promise<string[]> {
  await sql.run('insert into friendmap.hash_secret (account_id) values ($1) on conflict do nothing', [
    accountId,
  ]);
  const { secret } = await sql.one<{ secret: string }>(
    'select secret from friendmap.hash_secret where account_id = $1',
    [accountId],
  );
  return keys.map((key) => hashOfKey(secret, key));
}

export async function markFriend(
  sql: Sql,
  accountId: number,
  forgettingId: number,
  friend: string,
): Promise<void> {
  await sql.run('insert into friendmap.forgotten_friend values ($1, $2, $3)', [
    accountId,
    friend,
    forgettingId,
  ]);
}

/** In place of those that the forgetting had. */
export async function markKeys(
  tx: Transaction,
  accountId: number,
  forgettingId: number,
  keys: KeyValue[],
): Promise<void> {
  await tx.run('delete from friendmap.forgotten_key where account_id = $1 and forgetting_id = $2', [
    accountId,
    forgettingId,
  ]);
  await tx.run('insert into friendmap.forgotten_key select $1, unnest($2::text[]), $3', [
    accountId,
    await hashesOf(tx, accountId, keys),
    forgettingId,
  ]);
}

/** The ids of those that still hold for the friend, or for one of the keys. */
export async function forgettingsOf(
  sql: Sql,
  accountId: number,
  friend: string | undefined,
  keys: KeyValue[],
): Promise<number[]> {
  const found = await sql.rows<{ id: number }>(
    `select forgetting_id as id from friendmap.forgotten_friend where account_id = $1 and friend_id = $2
     union select forgetting_id from friendmap.forgotten_key where account_id = $1 and hash = any($3)`,
    [accountId, friend, await hashesOf(sql, accountId, keys)],
  );
  return found.map(({ id }) => id);
}

export async function unmark(sql: Sql, forgettingIds: number[]): Promise<void> {
  await sql.run(
    `with friends as (delete from friendmap.forgotten_friend where forgetting_id = any($1))
     delete from friendmap.forgotten_key where forgetting_id = any($1)`,
    [forgettingIds],
  );
}

/** Its row stays, without its name, until it would have expired. */
export async function markUploadForgotten(sql: Sql, id: string): Promise<void> {
  await sql.run(`update friendmap.upload set is_forgotten = true, file_name = '' where id = $1`, [id]);
}

export async function isUploadForgotten(sql: Sql, { accountId, filePath }: Job): Promise<boolean> {
  const text = 'select from friendmap.upload where account_id = $1 and path = $2 and is_forgotten';
  return isUploadPath(filePath) && sql.exists(text, [accountId, filePath]);
}
