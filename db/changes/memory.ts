// `friendmap.memory`: each run's entries for a friend's target. An id gives what its newest entry says.

import Big from 'big.js';
import type { MemoryEntry } from '../../rules/changes/memory.js';
import { copyField, copyInto, textArray } from '../bulk.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../chunks/packed.js';
import type { Sql, Transaction } from '../database.js';

interface OfTarget {
  friend: string;
  target: string;
}

export interface RunEntries extends OfTarget {
  runId: number;
  entries: MemoryEntry[];
}

/** Whether any run of the account may have left entries, so that a first import need not look. */
export function hasMemory(sql: Sql, { id, accountId }: { id: number; accountId: number }): Promise<boolean> {
  return sql.exists(
    `select from friendmap.run where account_id = $1 and kind = 'import' and id <> $2
       and plan::text ~ '"(per|asOf)":' limit 1`,
    [accountId, id],
  );
}

/** By friend. It costs one look for each id that is wanted, however many the friend has. */
export async function recall(
  tx: Transaction,
  target: string,
  wanted: [friend: string, ids: Iterable<string> | 'all'][],
): Promise<Map<string, Map<string, Big>>> {
  const [whole, friends, ids]: [string[], string[], string[]] = [[], [], []];
  for (const [friend, own] of wanted) {
    if (own === 'all') whole.push(friend);
    else
      for (const id of own) {
        friends.push(friend);
        ids.push(id);
      }
  }
  const found = await tx.rows<{ friend: string; id: string; amount: string }>(
    `select friend::text, id, amount from (
       select friend, id, (
         select amount from friendmap.memory
         where (friend_id, target, memory.id) = (friend, $1, wanted.id collate "C") order by run_id desc limit 1) as amount
       from unnest($2::bigint[], $3::text[]) wanted (friend, id)
       union all (
         select distinct on (friend_id, id) friend_id, id, amount from friendmap.memory
         where friend_id = any($4::bigint[]) and target = $1 order by friend_id, id, run_id desc)
       offset 0
     ) newest where amount <> 0`,
    [target, `{${friends}}`, textArray(ids), `{${whole}}`],
  );
  const byFriend = new Map<string, Map<string, Big>>();
  for (const { friend, id, amount } of found)
    byFriend.set(friend, (byFriend.get(friend) ?? new Map()).set(id, new Big(amount)));
  return byFriend;
}

export async function saveEntries(tx: Transaction, all: RunEntries[]): Promise<void> {
  const lines = all.map(({ friend, target, runId, entries }) => {
    const start = `${friend}\t${runId}\t${copyField(target)}\t`;
    return entries
      .map(({ id, amount, was }) => `${start}${copyField(id)}\t${amount.toFixed()}\t${was.toFixed()}\n`)
      .join('');
  });
  const text = lines.join('');
  if (text !== '')
    await copyInto(tx, 'friendmap.memory (friend_id, run_id, target, id, amount, was)', [text]);
}

export async function entriesOfRuns(sql: Sql, friends: string[], runIds: number[]): Promise<RunEntries[]> {
  const found = await sql.rows<Omit<RunEntries, 'entries'> & { entries: [string, string, string][] }>(
    `select friend_id::text as friend, target, run_id as "runId",
       json_agg(array[id, amount::text, was::text] order by id) as entries
     from friendmap.memory where friend_id = any($1::bigint[]) and run_id + 0 = any($2::bigint[]) group by friend_id, target, run_id`,
    [`{${friends}}`, runIds],
  );
  return found.map(({ entries, ...owner }) => ({
    ...owner,
    entries: entries.map(([id, amount, was]) => ({ id, amount: new Big(amount), was: new Big(was) })),
  }));
}

/** In place of all that each of these runs has for that friend's target. */
export async function replaceEntries(tx: Transaction, all: RunEntries[]): Promise<void> {
  if (all.length === 0) return;
  await tx.run(
    `delete from friendmap.memory where friend_id = any($1::bigint[])
       and (friend_id, target, run_id) in (select * from unnest($1::bigint[], $2::text[], $3::bigint[]))`,
    [
      `{${all.map(({ friend }) => friend)}}`,
      textArray(all.map(({ target }) => target)),
      all.map(({ runId }) => runId),
    ],
  );
  await saveEntries(tx, all);
}

/** Once a run can no longer be undone, nothing needs the entries that its own have replaced, nor those that give 0. */
export async function compactMemory(tx: Transaction, runId: number): Promise<void> {
  await tx.run(
    `with own as materialized (
       select friend_id, target, id, amount from friendmap.memory
       where run_id + 0 = $1::bigint and friend_id = any(array(
         select split_part(string_to_table(changes, '${RECORD_SEPARATOR}'), '${FIELD_SEPARATOR}', 1)::bigint
         from friendmap.change_set where run_id = $1)))
     delete from friendmap.memory using own
     where (memory.friend_id, memory.target, memory.id) = (own.friend_id, own.target, own.id)
       and (run_id < $1 or run_id = $1 and own.amount = 0)`,
    [runId],
  );
}

export async function dropMemory(sql: Sql, accountId: number, friends: string[]): Promise<number> {
  return sql.run(
    `delete from friendmap.memory
     where friend_id = any($2::bigint[]) and run_id in (select id from friendmap.run where account_id = $1)`,
    [accountId, friends],
  );
}
