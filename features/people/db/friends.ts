// Finds an account's friends by key. Postgres may log a statement's values, so it gets three characters of each key.
import pg from 'pg';
import { inBatches } from '../../../db/bulk.js';
import { cmsColumns } from '../../../db/cms/columns.js';
import type { Database, Sql } from '../../../db/database.js';
import { storedKeys } from '../../../db/match/stored-keys.js';
import type { Key } from '../../../rules/plan/plan.js';
import { type KeyReader, type KeyValue, keyOf, nameOf } from '../rules/keys.js';
import type { Friend } from '../schemas.js';

const MOST_HOLDERS = 21;
const KEYS_AT_ONCE = 10_000;
const NO_TIME_LIMIT = { statement_timeout: '0', idle_in_transaction_session_timeout: '5min' };

/** A stored key passes if it has one of the hints, or is spelt so oddly that only the key rules can tell. */
const SIEVES: Record<Key['kind'], { sql: string; hint(text: string): string }> = {
  phone: {
    sql: `right(key, 3) = any($1) or key !~ '^[-+() 0-9]*[0-9]{3}$'`,
    hint: (text) => text.slice(-3),
  },
  email: {
    sql: `lower(left(key, 3)) = any($1) or key !~ '^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$'`,
    hint: (text) => text.slice(0, 3),
  },
  exact: {
    sql: `lower(right(key, 3)) = any($1) or key !~ '^[A-Za-z0-9_-]+$'`,
    hint: (text) => text.slice(-3),
  },
};

const COLUMNS: Record<Exclude<keyof Friend, 'id'>, string> = {
  userId: 'user_id',
  displayName: 'display_name',
  firstname: 'firstname',
  lastname: 'lastname',
  mobileNo: 'mobile_no',
  email: 'email',
};

async function columnsOfFriends(sql: Sql): Promise<Set<string>> {
  return new Set((await cmsColumns(sql, 'line_user')).map(({ name }) => name));
}

/** The ids of the first few friends who have each key, by its `nameOf`. One scan of the account for each field. */
export async function holdersOf(
  db: Database,
  accountId: number,
  reader: KeyReader,
  keys: KeyValue[],
): Promise<Map<string, string[]>> {
  const holders = new Map<string, string[]>(keys.map((key) => [nameOf(key), []]));
  const columns = await columnsOfFriends(db);
  for (const field of new Set(keys.map((key) => key.field))) {
    const { kind, target } = keyOf(field);
    if (target.store === 'field' && !columns.has(target.name)) continue;
    const { sql, hint } = SIEVES[kind];
    const hints = new Set(keys.flatMap((key) => (key.field === field ? hint(key.text) : [])));
    const text = `select id::text, key from (${storedKeys(db, accountId, target)}) stored where key <> '' and (${sql})`;
    await db.transaction(
      async (tx) => {
        for await (const batch of inBatches<{ id: string; key: string }>(tx, KEYS_AT_ONCE, text, [
          [...hints],
        ])) {
          for (const { id, key: stored } of batch) {
            for (const ids of reader.readLeniently(field, stored).map((key) => holders.get(nameOf(key))))
              if (ids && ids.length < MOST_HOLDERS) ids.push(id);
          }
        }
      },
      { settings: NO_TIME_LIMIT },
    );
  }
  return holders;
}

/** Those that the CMS still has, each with the texts of these custom keys. */
export async function readPeople(
  sql: Sql,
  accountId: number,
  ids: string[],
  customKeys: string[] = [],
): Promise<{ friend: Friend; custom: (string | null)[] }[]> {
  if (ids.length === 0) return [];
  const present = await columnsOfFriends(sql);
  const members = Object.entries(COLUMNS).map(
    ([member, column]) => `${present.has(column) ? column : 'null'}::text as "${member}"`,
  );
  const attributes = customKeys.map(
    (field) => `custom_attribute ->> ${pg.escapeLiteral(keyOf(field).target.name)}`,
  );
  const rows = await sql.rows<Friend & { custom: (string | null)[] }>(
    `select id::text, ${members}, array[${attributes}]::text[] as custom from ${sql.cms('line_user')} friend
     where line_oa_id + 0 = $1::bigint and id = any($2::bigint[]) order by friend.id`,
    [accountId, `{${ids}}`],
  );
  return rows.map(({ custom, ...friend }) => ({ friend, custom }));
}

/** Those of the ids that the CMS no longer has in this account. */
export async function deletedAmong(sql: Sql, accountId: number, ids: string[]): Promise<string[]> {
  const present = new Set((await readPeople(sql, accountId, ids)).map(({ friend }) => friend.id));
  return ids.filter((id) => !present.has(id));
}

/** Those that the CMS has deleted, or has left without a value in any of these key fields. */
export async function erasedAmong(
  sql: Sql,
  accountId: number,
  ids: string[],
  fields: string[],
): Promise<string[]> {
  if (ids.length === 0) return [];
  const columns = await columnsOfFriends(sql);
  const values = fields.flatMap((field) => {
    const { store, name } = keyOf(field).target;
    if (store === 'custom') return `custom_attribute ->> ${pg.escapeLiteral(name)}`;
    return columns.has(name) ? pg.escapeIdentifier(name) : [];
  });
  const keyed = await sql.rows<{ id: string }>(
    `select id::text from ${sql.cms('line_user')}
     where line_oa_id + 0 = $1::bigint and id = any($2::bigint[]) and concat(${["''", ...values]}) <> ''`,
    [accountId, `{${ids}}`],
  );
  const present = new Set(keyed.map(({ id }) => id));
  return ids.filter((id) => !present.has(id));
}
