// Finds an account's friends by a few keys, in one scan. Postgres may log a statement's values, so it gets three
// characters of each key.

import type { KeyValue } from '../../rules/people/keys.js';
import { type KeyReader, keyOf, nameOf } from '../../rules/people/keys.js';
import type { Key } from '../../rules/plan/plan.js';
import { inBatches } from '../bulk.js';
import { cmsColumns } from '../cms/columns.js';
import type { Transaction } from '../database.js';
import { storedKey } from './stored-keys.js';

const FRIENDS_AT_ONCE = 10_000;

/** A stored text passes if it has one of the hints, or is spelt so oddly that only the key rules can tell. */
const SIEVES: Record<Key['kind'], { sql(key: string, hints: string): string; hint(text: string): string }> = {
  phone: {
    sql: (key, hints) =>
      `right(${key}, 3) = any(${hints}) or octet_length(${key}) > 17 or rtrim(right(${key}, 3), '0123456789') <> ''`,
    hint: (text) => text.slice(-3),
  },
  email: {
    sql: (key, hints) => `lower(left(${key}, 3)) = any(${hints}) or ${key} !~ '^[A-Za-z0-9._+@-]*$'`,
    hint: (text) => text.slice(0, 3),
  },
  exact: {
    sql: (key, hints) => `lower(right(${key}, 3)) = any(${hints}) or ${key} !~ '^[A-Za-z0-9_-]*$'`,
    hint: (text) => text.slice(-3),
  },
};

/** The ids of the first few friends who have each key, by its `nameOf`. */
export async function holdersOf(
  tx: Transaction,
  accountId: number,
  reader: KeyReader,
  keys: KeyValue[],
): Promise<Map<string, string[]>> {
  const holders = new Map<string, string[]>(keys.map((key) => [nameOf(key), []]));
  if (keys.length === 0) return holders;
  const columns = (await cmsColumns(tx, 'line_user')).map(({ name }) => name);
  const fields = [...new Set(keys.map(({ field }) => field))]
    .map((field) => ({ field, ...keyOf(field) }))
    .filter(({ target }) => target.store === 'custom' || columns.includes(target.name));
  if (fields.length === 0) return holders;

  const sieves = fields.map(({ kind, target }, at) => SIEVES[kind].sql(storedKey(target), `$${at + 1}`));
  const hints = fields.map(({ field, kind }) => [
    ...new Set(keys.flatMap((key) => (key.field === field ? SIEVES[kind].hint(key.text) : []))),
  ]);
  const texts = fields.map(({ target }) => storedKey(target));
  await scanFriends(tx, accountId, { texts, sieve: sieves.join(' or '), values: hints }, (id, stored) => {
    for (const key of fields.flatMap(({ field }, at) => reader.readLeniently(field, stored[at]))) {
      const ids = holders.get(nameOf(key));
      if (ids && ids.length < MOST_HOLDERS) ids.push(id);
    }
  });
  return holders;
}

export const MOST_HOLDERS = 21;

/** Shows `see` the `texts` of each friend who passes the `sieve`. Both are SQL. */
export async function scanFriends(
  tx: Transaction,
  accountId: number,
  { texts, sieve, values }: { texts: string[]; sieve: string; values: unknown[] },
  see: (id: string, texts: (string | null)[]) => void,
): Promise<void> {
  // Unlike a cursor, this statement can use several cores.
  await tx.run(
    `create temporary table sifted on commit drop as
       select id::text, array[${texts}] as texts from ${tx.cms('line_user')} where line_oa_id = ${accountId} and (${sieve})`,
    values,
  );
  const batches = inBatches<{ id: string; texts: (string | null)[] }>(
    tx,
    FRIENDS_AT_ONCE,
    'select * from pg_temp.sifted',
    [],
  );
  for await (const batch of batches) for (const { id, texts } of batch) see(id, texts);
  await tx.run('drop table pg_temp.sifted');
}
