// Matches rows that may have several keys. A row goes to the one friend whom all its known keys find.

import pg from 'pg';
import { combinesRows, type Key, keysOf, type Plan } from '../../rules/plan/plan.js';
import { plainKeyPattern } from '../../rules/rows/keys.js';
import type { Transaction } from '../database.js';
import { eachKey } from './file-rows.js';
import { ONLY_OWNER } from './key-owners.js';
import { stagedEntry } from './staged-rows.js';
import type { FriendSet } from './stored-keys.js';
import { joinableKeys } from './stored-keys.js';
import { createTable } from './temporary.js';

const MOST_FRIENDS_NAMED = 5;

/** Gives the query for the rows' places and entries. */
export async function matchBySeveralKeys(tx: Transaction, friends: FriendSet, plan: Plan): Promise<string> {
  const keys = keysOf(plan);
  // Each key is its slot's digit and its text ("0" and "0812345678"), so that all fit one column.
  const friendKeys = (key: Key, slot: number): string => `
    select id, '${slot}' || key as key from (
      select id, key from (${joinableKeys(tx, friends, key, plan.locale)}) stored
      where key ~ ${pg.escapeLiteral(plainKeyPattern(key, plan.locale))}
      union all select id, key from pg_temp.odd_key_${slot}
    ) keys`;
  const fileKeys = (key: Key, slot: number): string =>
    `select number, '${slot}' || ${eachKey(key, slot)} as key from doubtful where key_${slot} is not null`;

  await matchRows(tx, keys);
  await settleDoubts(tx, keys.map(fileKeys).join(' union all '), keys.map(friendKeys).join(' union all '));
  for (const [slot, key] of keys.entries()) {
    if (key.kind === 'exact' && keys.length > 1) await refuseOtherKey(tx, slot, friendKeys(key, slot));
  }

  const match = `concat_ws(' ', coalesce(friend::text, problem, 'none'), found, array_to_string(named, ','))`;
  const rows = `select ${stagedEntry('friend', match)} from pg_temp.file_row left join pg_temp.row_match using (number)`;
  if (!combinesRows(plan)) return rows;
  return `${rows} union all select ${stagedEntry('id', `id || ' doubt'`, 'null')} from (${friendsInDoubt('aside is null')}) held`;
}

/** Settles each row whose known keys all have the same single owner, which is nearly every row. */
async function matchRows(tx: Transaction, keys: Key[]): Promise<void> {
  const each = (sql: (slot: number) => string): string[] => keys.map((_, slot) => sql(slot));
  const bits = (isSet: (slot: number) => string): string =>
    each((slot) => `(${isSet(slot)})::integer * ${1 << slot}`).join(' + ');
  await createTable(
    tx,
    'row_match',
    `select number, ${ONLY_OWNER} as friend, found, unknown, aside, null::text as problem, null::bigint[] as named
     from (
       select number, aside, least(${each((slot) => `key_owner_${slot}.low`)}) as low,
         greatest(${each((slot) => `key_owner_${slot}.high`)}) as high,
         ${bits((slot) => `key_owner_${slot}.low is not null`)} as found,
         ${bits((slot) => `key_owner_${slot}.low is null and key_${slot} is not null`)} as unknown
       from pg_temp.file_row
       ${each((slot) => `left join pg_temp.key_owner_${slot} on key_owner_${slot}.key = key_${slot}`).join(' ')}
     ) owners
     where found > 0`,
  );
}

/**
 * The other rows have a shared key, or keys with different owners. Each distinct set of keys is worked out once,
 * from its rarest key, so that a phone which thousands of friends and rows share does not multiply.
 */
async function settleDoubts(tx: Transaction, fileKeys: string, friendKeys: string): Promise<void> {
  await createTable(
    tx,
    'doubtful_key',
    `with doubtful as materialized (
       select * from pg_temp.file_row where number in (select number from pg_temp.row_match where friend is null)
     ) ${fileKeys}`,
  );
  await createTable(
    tx,
    'owner',
    `select * from (${friendKeys}) keys
     where exists (select from pg_temp.doubtful_key) and key in (select key from pg_temp.doubtful_key)`,
  );
  await createTable(
    tx,
    'doubt',
    `select number, array_agg(key order by owners, key) as keys, array_agg(distinct low) as first_owners
     from pg_temp.doubtful_key
     join (select key, count(*) as owners, min(id) as low from pg_temp.owner group by key) owners using (key)
     group by number`,
  );
  await createTable(
    tx,
    'common_owner',
    `select keys, rarest.id from (select distinct keys from pg_temp.doubt) sets
     join pg_temp.owner rarest on rarest.key = keys[1]
     join pg_temp.owner other on other.id = rarest.id and array_position(keys, other.key) is not null
     group by keys, rarest.id having count(*) = cardinality(keys)`,
  );
  await tx.run(
    `update pg_temp.row_match set
       friend = case when common = 1 then ids[1] end,
       problem = case when common > 1 then 'several' when common is null then 'conflict' end,
       named = case when common is distinct from 1 then coalesce(ids, first_owners[:${MOST_FRIENDS_NAMED}]) end
     from pg_temp.doubt
     left join (
       select keys, count(*) as common, (array_agg(id order by id))[:${MOST_FRIENDS_NAMED}] as ids
       from pg_temp.common_owner group by keys
     ) commons using (keys)
     where doubt.number = row_match.number`,
  );
}

/** A member number that nobody has, on a row whose phone is of someone with another: that is a relative. */
async function refuseOtherKey(tx: Transaction, slot: number, friendKeys: string): Promise<void> {
  await tx.run(
    `update pg_temp.row_match set problem = 'other_key', named = array[friend], friend = null
     where unknown & ${1 << slot} <> 0 and friend in (select id from (${friendKeys}) keys)`,
  );
}

/** Each friend whom an unsettled row could mean, with the first such row. `which` is SQL that chooses the rows. */
const friendsInDoubt = (which: string): string => `
  select id, min(number) as number from (
    select id, number from pg_temp.common_owner join (
      select keys, min(number) as number from pg_temp.doubt join pg_temp.row_match using (number)
      where problem = 'several' and ${which} group by keys
    ) sets using (keys)
    union all
    select id, number from pg_temp.owner join (
      select key, min(number) as number from pg_temp.doubtful_key join pg_temp.row_match using (number)
      where problem = 'conflict' and ${which} group by key
    ) keys using (key)
    union all
    select named[1], number from pg_temp.row_match where problem = 'other_key' and ${which}
  ) meant group by id`;

const NOT_LEFT_OUT = `aside is distinct from 'left_out'`;

/** After `matchBySeveralKeys`: the `id` of each friend whom a row means, or could. */
export const FRIENDS_NAMED = `
  select friend as id from pg_temp.row_match where ${NOT_LEFT_OUT}
  union all select id from (${friendsInDoubt(NOT_LEFT_OUT)}) doubtful`;
