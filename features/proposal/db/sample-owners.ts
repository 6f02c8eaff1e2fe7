// Finds whose a few keys are, for a proposal. It may miss a key that is stored in a rare spelling.

import type { Sql } from '../../../db/database.js';
import { createStoredKeyReader, storedKeys } from '../../../db/match/stored-keys.js';
import type { Key, Locale } from '../../../rules/plan/plan.js';

const MOST_CANDIDATES = 20_000;
const PHONE_TAIL = 7;

/** What a key has in common with its usual spellings, in SQL and here. The key rules then judge the few that pass. */
const HINTS: Record<Key['kind'], { stored: string; of(key: string): string }> = {
  phone: { stored: `right(translate(key, ' -().', ''), ${PHONE_TAIL})`, of: (key) => key.slice(-PHONE_TAIL) },
  email: { stored: 'lower(btrim(key))', of: (key) => key },
  exact: { stored: 'btrim(key)', of: (key) => key },
};

/** Gives the ids of the friends who have each of `keys`, in one scan of the account. */
export async function findOwners(
  sql: Sql,
  accountId: number,
  key: Key,
  locale: Locale,
  keys: string[],
): Promise<Map<string, string[]>> {
  const hint = HINTS[key.kind];
  const candidates = await sql.rows<{ id: string; key: string }>(
    `select id::text, key from (${storedKeys(sql, { accountId }, key.target)}) stored
     where ${hint.stored} = any($1) limit ${MOST_CANDIDATES}`,
    [keys.map(hint.of)],
  );
  const [read, wanted] = [createStoredKeyReader(key, locale), new Set(keys)];
  const owners = new Map<string, string[]>();
  for (const candidate of candidates) {
    for (const found of read(candidate.key).filter((text) => wanted.has(text))) {
      owners.set(found, [...(owners.get(found) ?? []).slice(0, 4), candidate.id]);
    }
  }
  return owners;
}
