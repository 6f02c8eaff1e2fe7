// An account's friends' keys, in the form in which a file's keys are joined to them.
import pg from 'pg';
import type { Key, Locale, Target } from '../../rules/plan/plan.js';
import { createKeyReader, plainKeyPattern, prefixForZero } from '../../rules/rows/keys.js';
import { inBatches, textArray } from '../bulk.js';
import type { Sql, Transaction } from '../database.js';

const ODD_KEYS_AT_ONCE = 10_000;

/** An account's friends or, with the SQL condition `only`, some of them. */
export interface FriendSet {
  accountId: number;
  only?: string;
}

/** SQL for a friend's stored text. */
export function storedKey({ store, name }: Target): string {
  const text =
    store === 'field' ? pg.escapeIdentifier(name) : `(custom_attribute ->> ${pg.escapeLiteral(name)})`;
  return `${text}::text collate "C"`;
}

/** A query for each of the friends: `id`, the stored text as `key`, and the SQL `held` under that name. */
export function storedKeys(
  sql: Sql,
  { accountId, only = 'true' }: FriendSet,
  target: Target,
  held = 'null::text',
): string {
  return `select id::bigint, ${storedKey(target)} as key, ${held} as held
          from ${sql.cms('line_user')} where line_oa_id = ${accountId} and ${only}`;
}

/** The same with the text as `stored`, and as `key` without the country's code, which spares it the worker. */
export function joinableKeys(sql: Sql, friends: FriendSet, key: Key, locale: Locale, held?: string): string {
  const prefix = prefixForZero(key, locale);
  const text = prefix
    ? `case when key like '${prefix}%' then '0' || substr(key, ${prefix.length + 1}) else key end`
    : 'key';
  return `select id, ${text} as key, key as stored, held from (${storedKeys(sql, friends, key.target, held)}) stored_keys`;
}

/** Gives a stored text's keys. One that is not valid matches nobody. */
export function createStoredKeyReader(key: Key, locale: Locale): (stored: string) => string[] {
  const read = createKeyReader(key, locale);
  return (stored) => {
    const keys = read(stored);
    return Array.isArray(keys) ? keys : [];
  };
}

/**
 * Fills the temporary `table` with the `id` and `key` of friends whose key is stored in another spelling.
 * These pass through the same rules as the file's keys, so that those rules exist once.
 */
export async function readOddKeys(
  tx: Transaction,
  friends: FriendSet,
  key: Key,
  locale: Locale,
  table: string,
): Promise<void> {
  const read = createStoredKeyReader(key, locale);
  await tx.run(`create temporary table ${table} (id bigint, key text collate "C") on commit drop`);
  // Unlike a cursor, this statement can use several cores, and its scan is most of a small job's time.
  await tx.run(
    `create temporary table ${table}_spelling on commit drop as
     select id::text, stored as key from (${joinableKeys(tx, friends, key, locale)}) keys
     where key <> '' and key !~ $1`,
    [plainKeyPattern(key, locale)],
  );
  const odd = inBatches<{ id: string; key: string }>(
    tx,
    ODD_KEYS_AT_ONCE,
    `select * from pg_temp.${table}_spelling`,
    [],
  );
  for await (const friends of odd) {
    const [ids, keys]: [string[], string[]] = [[], []];
    for (const friend of friends) {
      for (const found of read(friend.key)) {
        ids.push(friend.id);
        keys.push(found);
      }
    }
    await tx.run(`insert into pg_temp.${table} select unnest($1::text[])::bigint, unnest($2::text[])`, [
      textArray(ids),
      textArray(keys),
    ]);
  }
  await tx.run(`analyze pg_temp.${table} (key)`);
}
