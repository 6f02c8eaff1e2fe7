// The keys by which an import would find the account's friends: not an invalid one, nor a filler.

import pg from 'pg';
import { inBatches, textArray } from '../../../db/bulk.js';
import type { Sql, Transaction } from '../../../db/database.js';
import { createStoredKeyReader, joinableKeys } from '../../../db/match/stored-keys.js';
import type { Key, Locale } from '../../../rules/plan/plan.js';
import { plainKeyPattern } from '../../../rules/rows/keys.js';

const KEYS_AT_ONCE = 10_000;
/** These scan the whole account, and read between their statements. */
export const SCANNING = {
  statement_timeout: '0',
  idle_in_transaction_session_timeout: '5min',
  work_mem: '64MB',
  enable_nestloop: 'off',
};

/** Gives a query for each friend's `id` and `key`, for the rest of the transaction. `table` must be new to it. */
export async function listKeys(
  tx: Transaction,
  accountId: number,
  key: Key,
  locale: Locale,
  table: string,
): Promise<string> {
  const read = createStoredKeyReader(key, locale);
  const stored = `select id, key, stored from (${joinableKeys(tx, { accountId }, key, locale)}) keys where key <> ''`;
  // Only a phone or an email can look plain and be no key.
  const doubtful = key.kind === 'exact' ? `and key !~ ${pg.escapeLiteral(plainKeyPattern(key, locale))}` : '';
  await tx.run(`create temporary table ${table} (id bigint, key text collate "C") on commit drop`);
  const text = `select id::text, key, nullif(stored, key) as stored from (${stored} ${doubtful}) doubtful`;
  for await (const friends of inBatches<{ id: string; key: string; stored: string | null }>(
    tx,
    KEYS_AT_ONCE,
    text,
    [],
  )) {
    const odd = friends.flatMap(({ id, key: plain, stored }) => {
      const keys = read(stored ?? plain);
      if (keys.length === 1 && keys[0] === plain) return [];
      return keys.length > 0 ? keys.map((found) => [id, found]) : [[id, null]];
    });
    await tx.run(`insert into pg_temp.${table} select unnest($1::text[])::bigint, unnest($2::text[])`, [
      textArray(odd.map(([id]) => id)),
      textArray(odd.map(([, found]) => found)),
    ]);
  }
  await tx.run(`analyze pg_temp.${table}`);
  return `select id, key from (${stored}) plain where not exists (select from pg_temp.${table} odd where odd.id = plain.id)
          union all select id, key from pg_temp.${table} where key is not null`;
}

/** A query for those rows of `keys` whose key is in another too. */
export function sharedAmong(keys: string): string {
  return `select id, key from (select id, key, count(*) over (partition by key) as owners from (${keys}) keys) counted
          where owners > 1`;
}

export function countOwners(tx: Transaction, keys: string): Promise<{ have: number; shared: number }> {
  return tx.one(
    `select count(distinct id) as have, count(distinct id) filter (where owners > 1) as shared
     from (select id, count(*) over (partition by key) as owners from (${keys}) keys) counted`,
  );
}

/** The fields by which the account's jobs have found friends. */
export async function usedKeyFields(sql: Sql, accountId: number): Promise<string[]> {
  const rows = await sql.rows<{ field: string }>(
    `select distinct jsonb_path_query(unique_key::jsonb, 'lax $.**.field') #>> '{}' as field
     from ${sql.cms('import_mapping_job')} where line_oa_id = $1::bigint and status::text in ('success', 'partial')`,
    [accountId],
  );
  return rows.map(({ field }) => field);
}
