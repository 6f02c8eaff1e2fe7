// Which rows each import waits with, as bits: thirty nightly files share their rows, and each costs a bit for one.

import type { Sql, Transaction } from '../../../db/database.js';
import { lockLine } from '../../../db/runs/turns.js';

const BITS = 1024;
/** About 20,000 rows. */
const PARTS_AT_ONCE = 20;

/** SQL: whether the row with this id is in the `waiting_set` called `own`. */
export function isMember(id: string): string {
  return `own.part = ${id} / ${BITS} and get_bit(own.members, (${id} % ${BITS})::integer) = 1`;
}

/** SQL for the `part` and `members` of the `id`s that a query gives. */
function asSets(ids: string): string {
  return `select id / ${BITS} as part, bit_or(set_bit(0::bit(${BITS}), (id % ${BITS})::integer, 1)) as members
          from (${ids}) ids group by 1`;
}

export async function addToSet(tx: Transaction, runId: number, ids: string): Promise<void> {
  await tx.run(`insert into friendmap.waiting_set select ${runId}, part, members from (${asSets(ids)}) sets`);
}

export function waitsWithAll(sql: Sql, runId: number, ids: number[]): Promise<boolean> {
  return sql.exists(
    `select from unnest($2::bigint[]) id join friendmap.waiting_set own on ${isMember('id')}
     where run_id = $1 having count(*) = cardinality($2)`,
    [runId, `{${ids}}`],
  );
}

/** Takes the rows out of one import's set, or out of every one, and deletes those for which nothing else waits. */
export async function takeFromSets(tx: Transaction, ids: number[], runId?: number): Promise<number[]> {
  const listed = asSets('select unnest($1::bigint[]) as id');
  const changed = await tx.rows<{ runId: number }>(
    `update friendmap.waiting_set own set members = own.members & ~ gone.members from (${listed}) gone
     where own.part = gone.part and bit_count(own.members & gone.members) > 0 and coalesce(run_id = $2, true)
     returning run_id as "runId"`,
    [`{${ids}}`, runId],
  );
  await dropRows(
    tx,
    `select id from unnest($1::bigint[]) id where not exists (select from friendmap.waiting_set own where ${isMember('id')})`,
    [`{${ids}}`],
  );
  return [...new Set(changed.map((set) => set.runId))];
}

async function dropRows(tx: Transaction, ids: string, values: unknown[]): Promise<void> {
  await tx.run(
    `with dropped as (delete from friendmap.waiting_row where id = any(array(${ids})) returning id, key_hashes)
     delete from friendmap.waiting_key where ctid = any(array(
       select (select ctid from friendmap.waiting_key where (hash, row_id) = (listed, id)) from dropped, unnest(key_hashes) listed))`,
    values,
  );
}

/** Deletes some of the rows for which only ended waits were left. False if there were none to delete now. */
export async function dropEndedRows(tx: Transaction): Promise<boolean> {
  // An import that is being staged goes by a snapshot, in which these rows would still be there to share.
  const isStaging = `exists (select from friendmap.run where account_id = wait.account_id and kind = 'import'
    and state = 'open' and not paused and not exists (select from friendmap.staging where run_id = run.id))`;
  const due = `from friendmap.wait where ended_at is not null and not ${isStaging}
               and exists (select from friendmap.waiting_set own where own.run_id = wait.run_id)`;
  const ended = await tx.first<{ runId: number; accountId: number }>(
    `select run_id as "runId", account_id as "accountId" ${due} limit 1`,
  );
  if (!ended) return false;
  await lockLine(tx, ended.accountId);
  if (!(await tx.exists(`select ${due} and run_id = $1`, [ended.runId]))) return true;

  const sets = await tx.rows<{ part: number; members: string }>(
    `delete from friendmap.waiting_set where run_id = $1
       and part = any(array(select part from friendmap.waiting_set where run_id = $1 limit ${PARTS_AT_ONCE}))
     returning part, members`,
    [ended.runId],
  );
  await dropRows(
    tx,
    `select part * ${BITS} + place from (
       select part, members & ~ coalesce((select bit_or(members) from friendmap.waiting_set own where own.part = gone.part), 0::bit(${BITS})) as members
       from json_to_recordset($1) gone (part bigint, members bit(${BITS})) offset 0
     ) unshared, generate_series(0, ${BITS - 1}) place where get_bit(members, place) = 1`,
    [JSON.stringify(sets)],
  );
  return true;
}
