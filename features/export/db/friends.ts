// Chooses friends first, and reads them afterwards a page at a time. So a download holds no connection or lock.

import copyStreams from 'pg-copy-streams';
import type { Database, Transaction } from '../../../db/database.js';
import { forgottenFriends } from '../../../db/forgotten.js';
import { storedKey } from '../../../db/match/stored-keys.js';
import type { Key, Locale, Target } from '../../../rules/plan/plan.js';
import type { Sharers } from '../schemas.js';
import type { Wanted } from './conditions.js';
import { conditionOf } from './conditions.js';
import { listKeys, SCANNING, sharedAmong } from './keys.js';

// snapshot while it waits for its reader.

const FRIENDS_A_PAGE = 5000;
const [MOST_GROUPS, NAMES_A_GROUP] = [20, 5];
function notForgotten(accountId: number): string {
  return `friend.id not in (${forgottenFriends(accountId)})`;
}

/** A choice, checked against its account. */
export interface Selection {
  accountId: number;
  locale: Locale;
  /** A query for the ids of a job's friends. */
  matched?: string;
  where: Wanted[];
  shared?: Key;
}

interface Chosen {
  /** From `from` on, over `friend`. */
  text: string;
  values: unknown[];
}

async function chosenBy(
  tx: Transaction,
  { accountId, locale, matched, where, shared }: Selection,
): Promise<Chosen> {
  const values: unknown[] = [accountId];
  const conditions = ['friend.line_oa_id = $1::bigint', `friend.user_id <> ''`, notForgotten(accountId)];
  if (matched) conditions.push(`friend.id in (${matched})`);
  for (const [at, wanted] of where.entries()) {
    const { target, kind } = wanted;
    const keys =
      kind === 'phone' || kind === 'email'
        ? await listKeys(tx, accountId, { column: '', target, kind }, locale, `wanted_${at}`)
        : undefined;
    const place = values.push(wanted.values.filter((value) => value !== null));
    conditions.push(conditionOf(wanted, `$${place}::text[]`, keys));
  }
  const sharers = shared && sharedAmong(await listKeys(tx, accountId, shared, locale, 'shared_key'));
  const join = sharers
    ? `join (select id, min(key) as key from (${sharers}) sharers group by id) shared using (id)`
    : '';
  return { text: `from ${tx.cms('line_user')} friend ${join} where ${conditions.join(' and ')}`, values };
}

function withChosen<T>(
  db: Database,
  selection: Selection,
  signal: AbortSignal | undefined,
  use: (tx: Transaction, chosen: Chosen) => Promise<T>,
): Promise<T> {
  const options = { snapshot: true, settings: SCANNING, signal };
  return db.transaction(async (tx) => use(tx, await chosenBy(tx, selection)), options);
}

export function countChosen(db: Database, selection: Selection, signal?: AbortSignal): Promise<number> {
  return withChosen(db, selection, signal, async (tx, { text, values }) => {
    return (await tx.one<{ count: number }>(`select count(*) ${text}`, values)).count;
  });
}

export interface IdPage {
  /** An array's text. */
  ids: string;
  count: number;
  /** Its first and last id, if they are near each other. */
  range: [string, string] | null;
}

/** In the order of their ids, but those who share a key stand side by side. */
export function listChosen(db: Database, selection: Selection, signal?: AbortSignal): Promise<IdPage[]> {
  const order = selection.shared ? 'shared.key, friend.id' : 'friend.id';
  return withChosen(db, selection, signal, (tx, { text, values }) =>
    tx.rows(
      `select ids[first:first + ${FRIENDS_A_PAGE - 1}]::text as ids,
         least(${FRIENDS_A_PAGE}, cardinality(ids) - first + 1) as count,
         case when ids[first + ${FRIENDS_A_PAGE - 1}] - ids[first] < ${2 * FRIENDS_A_PAGE}
           then array[ids[first], ids[first + ${FRIENDS_A_PAGE - 1}]]::text[] end as range
       from (select array(select friend.id::bigint ${text} order by ${order}) as ids offset 0) chosen,
         generate_series(1, cardinality(ids), ${FRIENDS_A_PAGE}) first
       order by first`,
      values,
    ),
  );
}

/** Lines in COPY's text format: the user id, and each target's text. One who was forgotten meanwhile is left out. */
export function readPage(
  db: Database,
  { accountId, matched, where, shared }: Selection,
  targets: Target[],
  page: IdPage,
): Promise<Buffer> {
  const ids = `'${page.ids}'::bigint[]`;
  // A stretch of the whole account is read in half the time that its ids would take.
  const range = !matched && !shared && where.length === 0 && page.range;
  const inPage = range ? `between ${range[0]} and ${range[1]} and user_id <> ''` : `= any(${ids})`;
  // The "+ 0" keeps the planner from walking the account's index for every page.
  const query = `select ${['btrim(user_id)', ...targets.map(storedKey)]} from ${db.cms('line_user')} friend
                 where friend.id ${inPage} and line_oa_id + 0 = ${accountId} and ${notForgotten(accountId)}
                 order by ${shared ? `array_position(${ids}, friend.id::bigint)` : 'friend.id'}`;
  return db.transaction(async (tx) => {
    const lines = tx.connection.query(copyStreams.to(`copy (${query}) to stdout (null '')`));
    return Buffer.concat(await lines.toArray());
  });
}

/** `nameColumns` are those of the CMS that can name a friend, the best first. */
export function listSharers(
  db: Database,
  selection: Selection & { shared: Key },
  nameColumns: string[],
  signal?: AbortSignal,
): Promise<Sharers['items']> {
  const name = `coalesce(${[...nameColumns.map((column) => `nullif(friend.${column}::text, '')`), `'#' || friend.id`]})`;
  return withChosen(db, selection, signal, (tx, { text, values }) =>
    tx.rows(
      `select shared.key, count(*), (array_agg(${name} order by friend.id))[:${NAMES_A_GROUP}] as friends
       ${text} group by shared.key order by 2 desc, 1 limit ${MOST_GROUPS}`,
      values,
    ),
  );
}
