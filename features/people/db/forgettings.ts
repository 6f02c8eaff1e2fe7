// The record of forgettings, and the lock under which one works.

import { copyField, copyInto } from '../../../db/bulk.js';
import type { Database, Sql, Transaction } from '../../../db/database.js';
import { type IdRange, newestFirst } from '../../../db/newest-first.js';
import { RETENTION_DAYS } from '../../../db/runs/retention.js';
import type { Known } from '../rules/person.js';
import type { Forgetting, Left, Removed } from '../schemas.js';

const NOTHING_REMOVED: Removed = {
  changes: 0,
  logRows: 0,
  mentions: 0,
  reports: 0,
  uploads: 0,
  unreadableUploads: 0,
};

/** The one that is at work holds a lock on its own id, which ends with its process. */
const RECORDS = `
  select id, requested_by as by, began_at as at, finished_at as "finishedAt", removed, left_over as left,
    case when finished_at is not null then 'finished'
         when pg_try_advisory_xact_lock_shared(hashtext('friendmap.forgets'), hashtext(id::text)) then 'interrupted'
         else 'running' end as state
  from friendmap.forgetting where account_id = $1`;

export async function markRunning(tx: Transaction, id: number): Promise<void> {
  await tx.run(`select pg_advisory_xact_lock(hashtext('friendmap.forgets'), hashtext($1::text))`, [id]);
}

export function findForgetting(sql: Sql, accountId: number, id: number): Promise<Forgetting | undefined> {
  return sql.first(`${RECORDS} and id = $2`, [accountId, id]);
}

export function listForgettings(sql: Sql, accountId: number, page: IdRange): Promise<Forgetting[]> {
  return newestFirst(sql, RECORDS, accountId, page);
}

export async function unfinishedForgettings(
  sql: Sql,
  accountId: number,
): Promise<{ id: number; known: Known }[]> {
  const text = `select id, person from friendmap.forgetting join friendmap.forgetting_person on forgetting_id = id
                where account_id = $1 order by id`;
  const rows = await sql.rows<{ id: number; person: string }>(text, [accountId]);
  return rows.map(({ id, person }) => ({ id, known: JSON.parse(person) }));
}

export async function beginForgetting(sql: Sql, accountId: number, by: string | undefined): Promise<number> {
  const text =
    'insert into friendmap.forgetting (account_id, requested_by, removed) values ($1, $2, $3) returning id';
  return (await sql.one<{ id: number }>(text, [accountId, by, NOTHING_REMOVED])).id;
}

/** By COPY, whose rows Postgres never logs, while it may log a statement's values. */
export function savePerson(db: Database, id: number, known: Known): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.run('delete from friendmap.forgetting_person where forgetting_id = $1', [id]);
    await copyInto(tx, 'friendmap.forgetting_person', [`${id}\t${copyField(JSON.stringify(known))}\n`]);
  });
}

export async function countRemoved(sql: Sql, id: number, what: keyof Removed, count: number): Promise<void> {
  if (count === 0) return;
  await sql.run(
    `update friendmap.forgetting
     set removed = (removed::jsonb || jsonb_build_object($2::text, (removed ->> $2::text)::bigint + $3))::json where id = $1`,
    [id, what, count],
  );
}

export async function finishForgettings(sql: Sql, ids: number[], left: Left): Promise<void> {
  await sql.run(
    `with dropped as (delete from friendmap.forgetting_person where forgetting_id = any($1))
     update friendmap.forgetting set finished_at = now(), left_over = $2 where id = any($1)`,
    [ids, left],
  );
}

/** Of a forgetting that nobody has asked for again. All that it could have found has expired by now. */
export async function dropExpiredPeople(sql: Sql): Promise<void> {
  await sql.run(
    `delete from friendmap.forgetting_person using friendmap.forgetting
     where id = forgetting_id and began_at < now() - interval '${RETENTION_DAYS} days'`,
  );
}
