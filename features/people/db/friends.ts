// Reads an account's friends.

import { cmsColumns } from '../../../db/cms/columns.js';
import type { Database, Sql } from '../../../db/database.js';
import { holdersOf, MOST_HOLDERS, scanFriends } from '../../../db/match/holders.js';
import { storedKey } from '../../../db/match/stored-keys.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { type KeyReader, keyOf } from '../../../rules/people/keys.js';
import { columnName } from '../../../rules/text.js';
import type { Friend } from '../schemas.js';

const NO_TIME_LIMIT = { settings: { statement_timeout: '0' } };
const NAMES = ['display_name', 'firstname', 'lastname'];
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

export function findHolders(
  db: Database,
  accountId: number,
  reader: KeyReader,
  keys: KeyValue[],
): Promise<Map<string, string[]>> {
  return db.transaction((tx) => holdersOf(tx, accountId, reader, keys), NO_TIME_LIMIT);
}

/** The ids of the first few friends whose names hold each of the words. Postgres gets three characters of one. */
export async function friendsNamed(db: Database, accountId: number, words: string[]): Promise<string[]> {
  const present = await columnsOfFriends(db);
  const names = `concat_ws(' ', ${["''", ...NAMES.filter((name) => present.has(name))]})`;
  const hint = [...words.reduce((a, b) => (b.length > a.length ? b : a), '')].slice(0, 3).join('');
  const ids: string[] = [];
  const sieve = `strpos(lower(${names}), lower($1)) > 0`;
  function see(id: string, [text]: (string | null)[]): void {
    const name = columnName(text ?? '');
    if (ids.length < MOST_HOLDERS && words.every((word) => name.includes(word))) ids.push(id);
  }
  await db.transaction(
    (tx) => scanFriends(tx, accountId, { texts: [names], sieve, values: [hint] }, see),
    NO_TIME_LIMIT,
  );
  return ids;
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
  const attributes = customKeys.map((field) => storedKey(keyOf(field).target));
  const rows = await sql.rows<Friend & { custom: (string | null)[] }>(
    `select id::text, ${members}, array[${attributes}]::text[] as custom from ${sql.cms('line_user')} friend
     where line_oa_id + 0 = $1::bigint and id = any($2::bigint[]) order by friend.id`,
    [accountId, `{${ids}}`],
  );
  return rows.map(({ custom, ...friend }) => ({ friend, custom }));
}
