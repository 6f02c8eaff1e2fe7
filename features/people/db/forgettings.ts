// The record of forgettings, and the person of one that is under way.

import { copyField, copyInto } from '../../../db/bulk.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { IdRange } from '../../../db/newest-first.js';
import { newestFirst } from '../../../db/newest-first.js';
import { OLDEST_KEPT } from '../../../db/runs/retention.js';
import type { Person } from '../rules/person.js';
import { standsAlone } from '../rules/person.js';
import type { Forgetting, Left, Removed } from '../schemas.js';
import { markKeys } from './marks.js';

const NOTHING_REMOVED: Removed = { changes: 0, logRows: 0, mentions: 0, reports: 0, uploads: 0 };
const ITS_RUNS = `friendmap.run where kind = 'forgetting' and job_id = forgetting.id`;

const RECORDS = `
  select id, requested_by as by, began_at as at, finished_at as "finishedAt", removed,
    case when finished_at is not null then left_over end as left,
    case when exists (select from ${ITS_RUNS} and state <> 'finished') then 'running'
         when finished_at is null then 'interrupted' else 'finished' end as state,
    case when finished_at is null then (select error -> 'fault' from ${ITS_RUNS} order by id desc limit 1) end as fault
  from friendmap.forgetting where account_id = $1`;

export function findForgetting(sql: Sql, accountId: number, id: number): Promise<Forgetting | undefined> {
  return sql.first(`${RECORDS} and id = $2`, [accountId, id]);
}

export function listForgettings(sql: Sql, accountId: number, page: IdRange): Promise<Forgetting[]> {
  return newestFirst(sql, RECORDS, accountId, page);
}

export function findForgettingRow(
  sql: Sql,
  id: number,
): Promise<{ accountId: number; status: string } | undefined> {
  return sql.first(
    `select account_id as "accountId", case when finished_at is null then 'unfinished' else 'finished' end as status
     from friendmap.forgetting where id = $1`,
    [id],
  );
}

export async function forgettingsToRetry(sql: Sql): Promise<number[]> {
  const due = await sql.rows<{ id: number }>(
    `select id from friendmap.forgetting join friendmap.forgetting_person on forgetting_id = id
     where not exists (select from ${ITS_RUNS} and coalesce(finished_at > now() - interval '10 minutes', true))`,
  );
  return due.map(({ id }) => id);
}

export async function beginForgetting(sql: Sql, accountId: number, by: string | undefined): Promise<number> {
  const text =
    'insert into friendmap.forgetting (account_id, requested_by, removed) values ($1, $2, $3) returning id';
  return (await sql.one<{ id: number }>(text, [accountId, by, NOTHING_REMOVED])).id;
}

/** By COPY, whose rows Postgres never logs, while it may log a statement's values. */
export async function savePerson(
  tx: Transaction,
  accountId: number,
  id: number,
  person: Person,
): Promise<void> {
  await tx.run('delete from friendmap.forgetting_person where forgetting_id = $1', [id]);
  await copyInto(tx, 'friendmap.forgetting_person', [`${id}\t${copyField(JSON.stringify(person))}\n`]);
  await markKeys(tx, accountId, id, person.keys.filter(standsAlone));
}

export async function readPerson(sql: Sql, id: number): Promise<Person | undefined> {
  const text = 'select person from friendmap.forgetting_person where forgetting_id = $1';
  const saved = await sql.first<{ person: string }>(text, [id]);
  return saved && JSON.parse(saved.person);
}

export async function countRemoved(sql: Sql, id: number, what: keyof Removed, count: number): Promise<void> {
  if (count === 0) return;
  await sql.run(
    `update friendmap.forgetting
     set removed = (removed::jsonb || jsonb_build_object($2::text, coalesce((removed ->> $2::text)::bigint, 0) + $3))::json
     where id = $1`,
    [id, what, count],
  );
}

export async function noteLeft(sql: Sql, id: number, left: Left): Promise<void> {
  await sql.run('update friendmap.forgetting set left_over = $2 where id = $1 and finished_at is null', [
    id,
    left,
  ]);
}

export async function leftSoFar(sql: Sql, id: number): Promise<Left | null> {
  return (
    await sql.one<{ left: Left | null }>('select left_over as left from friendmap.forgetting where id = $1', [
      id,
    ])
  ).left;
}

export async function finishForgetting(sql: Sql, id: number, left: Left): Promise<void> {
  await sql.run(
    `with dropped as (delete from friendmap.forgetting_person where forgetting_id = $1)
     update friendmap.forgetting set finished_at = now(), left_over = $2 where id = $1`,
    [id, left],
  );
}

/** Of a forgetting that could never finish. All that it could have found has expired by now. */
export async function dropExpiredPeople(sql: Sql): Promise<void> {
  await sql.run(
    `delete from friendmap.forgetting_person using friendmap.forgetting
     where id = forgetting_id and began_at < ${OLDEST_KEPT}`,
  );
}
