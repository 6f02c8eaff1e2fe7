// Matches rows that may have several keys. A row goes to the one friend whom all its known keys find.
// Each key is joined as its slot's digit and its text ("0" and "0812345678"), so that all are one column.
import pg from 'pg';
import { plainKeyPattern } from '../../rules/keys.js';
import { combinesRows, type Key, keysOf, type Plan } from '../../rules/plan.js';
import type { Transaction } from '../database.js';
import { FEW_ROWS } from './file-rows.js';
import { stagedEntry } from './staged-rows.js';
import { joinableKeys } from './stored-keys.js';

const MOST_FRIENDS_NAMED = 5;

/** Gives the query for the rows' places and entries. */
export async function matchBySeveralKeys(
  tx: Transaction,
  accountId: number,
  plan: Plan,
  total: number,
): Promise<string> {
  const keys = keysOf(plan);
  const friendKeys = (key: Key, slot: number): string => `
    select id, '${slot}' || key as key from (
      select id, key from (${joinableKeys(tx, accountId, key, plan.locale)}) stored
      where key ~ ${pg.escapeLiteral(plainKeyPattern(key, plan.locale))}
      union all select id, key from pg_temp.odd_key_${slot}
    ) keys`;

  await createTable(tx, 'file_key', keys.map(fileKeys).join(' union all '));
  await createTable(
    tx,
    'friend_key',
    `select * from (${keys.map(friendKeys).join(' union all ')}) keys
     ${total <= FEW_ROWS ? 'where key in (select key from pg_temp.file_key)' : ''}`,
  );
  await matchRows(tx);
  await settleDoubts(tx);
  for (const [slot, key] of keys.entries()) {
    if (key.kind === 'exact' && keys.length > 1) await refuseOtherKey(tx, slot, friendKeys(key, slot));
  }

  const match = `concat_ws(' ', coalesce(friend::text, problem, 'none'), found, array_to_string(named, ','))`;
  const rows = `select ${stagedEntry('friend', match)} from pg_temp.file_row left join pg_temp.row_match using (number)`;
  if (!combinesRows(plan)) return rows;
  return `${rows} union all select ${stagedEntry('id', `id || ' doubt'`, 'null')} from (${FRIENDS_IN_DOUBT}) held`;
}

function fileKeys({ kind }: Key, slot: number): string {
  const each = kind === 'phone' ? `unnest(string_to_array(key_${slot}, ','))` : `key_${slot}`;
  return `select number, ${1 << slot} as bit, '${slot}' || ${each} as key from pg_temp.file_row where key_${slot} is not null`;
}

async function createTable(tx: Transaction, name: string, query: string): Promise<void> {
  await tx.run(`create temporary table ${name} on commit drop as ${query}; analyze pg_temp.${name}`);
}

/** Settles each row whose known keys all have the same single owner, which is nearly every row. */
async function matchRows(tx: Transaction): Promise<void> {
  await createTable(
    tx,
    'row_match',
    `select number, case when min(low) = max(high) then min(low) end as friend,
       bit_or(bit) filter (where low is not null) as found, bit_or(bit) filter (where low is null) as unknown,
       null::text as problem, null::bigint[] as named
     from pg_temp.file_key
     left join (select key, min(id) as low, max(id) as high from pg_temp.friend_key group by key) owners using (key)
     group by number having min(low) is not null`,
  );
}

/**
 * The other rows have a shared key, or keys with different owners. Each distinct set of keys is worked out once,
 * from its rarest key, so that a phone which thousands of friends and rows share does not multiply.
 */
async function settleDoubts(tx: Transaction): Promise<void> {
  await createTable(
    tx,
    'doubtful_key',
    'select number, key from pg_temp.file_key where number in (select number from pg_temp.row_match where friend is null)',
  );
  await createTable(
    tx,
    'owner',
    'select * from pg_temp.friend_key where key in (select key from pg_temp.doubtful_key)',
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

/** Each friend whom an unsettled row could mean, with the first such row. */
const FRIENDS_IN_DOUBT = `
  select id, min(number) as number from (
    select id, number from pg_temp.common_owner join (
      select keys, min(number) as number from pg_temp.doubt join pg_temp.row_match using (number)
      where problem = 'several' group by keys
    ) sets using (keys)
    union all
    select id, number from pg_temp.owner join (
      select key, min(number) as number from pg_temp.doubtful_key join pg_temp.row_match using (number)
      where problem = 'conflict' group by key
    ) keys using (key)
    union all
    select named[1], number from pg_temp.row_match where problem = 'other_key'
  ) meant group by id`;
