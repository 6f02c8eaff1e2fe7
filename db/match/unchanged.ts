// Settles the rows that would change nothing while the file is staged, so that they never go to a chunk.

import type { Plan } from '../../rules/plan/plan.js';
import type { Expected } from '../../rules/rows/expected-values.js';
import { keyCounter, Tally } from '../../rules/stats.js';
import { textArray } from '../bulk.js';
import { RECORD_SEPARATOR } from '../chunks/packed.js';
import type { Transaction } from '../database.js';
import { forgottenFriends } from '../forgotten.js';
import type { Run } from '../runs/runs.js';
import { addToTally } from '../runs/tally.js';
import { expectedPattern, heldValues } from './expected-patterns.js';
import { eachKey, type FileRows } from './file-rows.js';
import { ONLY_OWNER } from './key-owners.js';
import { joinableKeys } from './stored-keys.js';

const FRIENDS_TRIED = 40;
const FRIENDS_A_SET = 2500;

/** Judged by a few rows, each under its key. */
export function isMostlyUnchanged(
  tx: Transaction,
  accountId: number,
  plan: Plan,
  expectations: Map<string, Expected>,
): Promise<boolean> {
  return tx.exists(
    `select from (
       select key, held from (${joinableKeys(tx, { accountId }, plan.key, plan.locale, heldValues(plan))}) keys
       where key = any($1) limit ${FRIENDS_TRIED}
     ) friend
     join unnest($1::text[], $2::text[]) sample (key, expected) using (key)
     having 2 * count(*) filter (where held like expected) > count(*)`,
    [textArray([...expectations.keys()]), textArray([...expectations.values()].map(expectedPattern))],
  );
}

/**
 * Takes each row out of `pg_temp.file_row` whose friend holds the expected values and has no other row, and counts it. If the run
 * `writes`, those friends are recorded as a chunk would record them.
 */
export async function settleUnchanged(
  tx: Transaction,
  { id: runId, accountId }: Run,
  { key }: Plan,
  { hasSeveralInCell }: FileRows,
  writes: boolean,
): Promise<Tally> {
  const eachOfSeveral = `union all select ctid, ${eachKey(key, 0)}, null, null
                         from pg_temp.whole_file where key_0 like '%,%'`;
  await tx.run(
    `alter table pg_temp.file_row rename to whole_file;
     create temporary table file_row on commit drop as select number, key_0, aside, cells from pg_temp.whole_file with no data`,
  );
  const { count } = await tx.one<{ count: number }>(
    `with matched as (
       select address, ${ONLY_OWNER} as friend, given,
         low = high and held like expected and low not in (${forgottenFriends(accountId)}) as is_held
       from (select ctid as address, key_0, expected, given from pg_temp.whole_file ${hasSeveralInCell ? eachOfSeveral : ''}) keyed
       left join pg_temp.key_owner_0 on key = key_0
       offset 0
     ), judged as (
       select address, friend, given, row_number() over by_friend / ${FRIENDS_A_SET} as part,
         is_held and lag(friend) over by_friend is distinct from friend
           and lead(friend) over by_friend is distinct from friend as is_settled
       from matched window by_friend as (order by friend rows current row)
     ), sets as (
       select count(*) filter (where is_settled) as friends, array_agg(friend) filter (where is_settled) as ids,
         min(friend) filter (where is_settled) as low_id, max(friend) filter (where is_settled) as high_id,
         string_agg(friend::text || given, '${RECORD_SEPARATOR}') filter (where is_settled) as confirmed,
         array_agg(address) filter (where is_settled is not true) as others
       from judged group by part
     ), kept as (
       select nextval('friendmap.added_chunk') as chunk, * from sets where $2 and friends > 0
     ), confirming as (
       insert into friendmap.change_set (run_id, chunk, friends, changes, confirmed, low_id, high_id, owed_ids)
       select $1, chunk, 0, '', confirmed, low_id, high_id, '{}' from kept
     ), listing as (
       insert into friendmap.matched (run_id, chunk, count, friends) select $1, chunk, friends, ids from kept
     ), leaving as (
       insert into pg_temp.file_row select number, key_0, aside, cells from pg_temp.whole_file
       where ctid = any(array(select unnest(others) from sets))
     )
     select sum(friends)::bigint as count from sets`,
    [runId, writes],
  );
  await tx.run('analyze pg_temp.file_row (key_0)');
  const tally = new Tally();
  for (const counter of ['unchanged', 'processed', ...(writes ? [] : [keyCounter(0)])])
    tally.add(counter, count);
  await addToTally(tx, runId, 0, tally);
  return tally;
}
