// The friends who have a key of some waiting row. Only the import's own matching says whose the row then is.

import pg from 'pg';
import { FIELD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Database, Sql, Transaction } from '../../../db/database.js';
import type { FriendSet } from '../../../db/match/stored-keys.js';
import { joinableKeys, readOddKeys, storedKey } from '../../../db/match/stored-keys.js';
import { createTable } from '../../../db/match/temporary.js';
import type { Key, Locale } from '../../../rules/plan/plan.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import { keyPrefix } from '../rules/waiting-rows.js';
import { hashOf } from './rows.js';
import { isMember } from './sets.js';
import type { Wait } from './waits.js';

/** A look goes by stretches of this many ids, and passes over those in which no key has changed. */
const STRETCH = 4096;

interface WaitedKey {
  key: Key;
  locale: Locale;
}

/** What the last look found. */
export interface Look {
  /** The ids of the friends who have such a key. */
  friends: string[];
  /** Stands for those friends and all their keys. */
  digest: string;
  /** A catch-up has found just the same, so the rows that are left are ambiguous. */
  isSettled: boolean;
}

function keysOfWaits(waits: Wait[]): WaitedKey[] {
  const all = waits.flatMap(({ plan }) => keysOf(plan).map((key) => ({ key, locale: plan.locale })));
  return [...new Map(all.map((each) => [`${keyField(each.key)} ${each.locale.country}`, each])).values()];
}

/** Fills `pg_temp.hit` with each `friend` and the `row_id` that one of their keys finds. */
export async function listHits(tx: Transaction, friends: FriendSet, waits: Wait[]): Promise<void> {
  const keys: string[] = [];
  for (const [slot, { key, locale }] of keysOfWaits(waits).entries()) {
    await readOddKeys(tx, friends, key, locale, `odd_waited_${slot}`);
    keys.push(`select id, ${hashOf(`${pg.escapeLiteral(keyPrefix(key))} || key`, friends.accountId)} as hash
               from (select id, key from (${joinableKeys(tx, friends, key, locale)}) stored
                     union all select id, key from pg_temp.odd_waited_${slot}) keys where key <> ''`);
  }
  // With their number known, Postgres looks a few keys up, and joins many at once.
  await createTable(tx, 'friend_key', keys.join(' union all '), 'hash');
  await createTable(
    tx,
    'hit',
    'select id as friend, row_id from pg_temp.friend_key join friendmap.waiting_key using (hash)',
  );
}

/** After `listHits`: the first of the waits that has a row among them. */
export async function firstWaitHit(tx: Transaction, waits: Wait[]): Promise<Wait | undefined> {
  const { runId } = await tx.one<{ runId: number | null }>(
    `select min(run_id) as "runId" from pg_temp.hit join friendmap.waiting_set own on ${isMember('row_id')} where run_id = any($1)`,
    [waits.map((wait) => wait.runId)],
  );
  return waits.find((wait) => wait.runId === runId);
}

/** After `listHits`: SQL for the `row_id` and `friend` of one wait's hits. */
export function hitsOf({ runId }: Wait, column: 'row_id' | 'friend'): string {
  return `select ${column} from pg_temp.hit join friendmap.waiting_set own on ${isMember('row_id')} where run_id = ${runId}`;
}

/** One scan of the account's friends, and a closer look at the stretches that have changed or had a hit. */
export async function lookForFriends(tx: Transaction, accountId: number, waits: Wait[]): Promise<Look> {
  const newest = waits.at(-1)?.runId;
  const last = await tx.first<{ stretches: Record<string, string>; settled: string | null }>(
    'select stretches, settled from friendmap.look where account_id = $1 and newest_wait = $2',
    [accountId, newest],
  );
  const texts = keysOfWaits(waits).map(({ key }) => `coalesce(${storedKey(key.target)}, '')`);
  const checksum = `bit_xor(hashtextextended(${texts.join(` || '${FIELD_SEPARATOR}' || `)}, id))::text`;
  const ofAccount = `from ${tx.cms('line_user')} where line_oa_id = ${accountId}`;
  const now = await tx.rows<{ stretch: number; sum: string }>(
    `select id::bigint / ${STRETCH} as stretch, ${checksum} as sum ${ofAccount} group by 1`,
  );

  const changed = now
    .filter(({ stretch, sum }) => last?.stretches[stretch] !== sum)
    .map(({ stretch }) => stretch);
  let friends: string[] = [];
  if (changed.length > 0) {
    const only = changed.length < now.length ? `id / ${STRETCH} = any('{${changed}}'::bigint[])` : undefined;
    await listHits(tx, { accountId, only }, waits);
    const found = await tx.one<{ ids: string[] }>(
      `select array(select distinct friend from pg_temp.hit join friendmap.waiting_set own on ${isMember('row_id')}
                    where run_id = any($1) order by 1)::text[] as ids`,
      [waits.map(({ runId }) => runId)],
    );
    friends = found.ids;
  }

  const withHits = new Set(friends.map((id) => Number(BigInt(id) / BigInt(STRETCH))));
  const quiet = now.filter(({ stretch }) => !withHits.has(stretch)).map(({ stretch, sum }) => [stretch, sum]);
  await tx.run(
    `insert into friendmap.look (account_id, newest_wait, stretches, settled) values ($1, $2, $3, $4)
     on conflict (account_id) do update set newest_wait = $2, stretches = $3, settled = $4, looked_at = now()`,
    [accountId, newest, Object.fromEntries(quiet), friends.length > 0 ? last?.settled : null],
  );
  if (friends.length === 0) return { friends, digest: '', isSettled: true };
  const { digest } = await tx.one<{ digest: string }>(
    `select ${checksum} as digest ${ofAccount} and id = any($1::bigint[])`,
    [`{${friends}}`],
  );
  return { friends, digest, isSettled: digest === last?.settled };
}

export async function markSettled(sql: Sql, accountId: number, { digest }: Look): Promise<void> {
  await sql.run('update friendmap.look set settled = $2 where account_id = $1', [accountId, digest]);
}

export function onlyFriends(accountId: number, ids: string[]): FriendSet {
  return { accountId, only: `id = any('{${ids}}'::bigint[])` };
}

export function whileLooking<T>(
  db: Database,
  work: (tx: Transaction) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const settings = { work_mem: '128MB', default_statistics_target: '10', statement_timeout: '0' };
  return db.transaction(work, { settings, signal });
}
