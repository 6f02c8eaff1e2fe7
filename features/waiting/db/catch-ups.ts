// Requests to catch up, and the webhooks that tell of late rows.

import type { Sql, Transaction } from '../../../db/database.js';
import type { EventRef } from '../kind.js';

export interface CatchUpRow {
  accountId: number;
  friend: string | null;
  status: string;
}

export async function insertCatchUp(
  sql: Sql,
  accountId: number,
  friend: string | undefined,
): Promise<number> {
  const text = 'insert into friendmap.catch_up (account_id, friend_id) values ($1, $2) returning id';
  return (await sql.one<{ id: number }>(text, [accountId, friend])).id;
}

export function findCatchUp(sql: Sql, id: number): Promise<CatchUpRow | undefined> {
  const text = `select account_id as "accountId", friend_id::text as friend, 'asked' as status from friendmap.catch_up where id = $1`;
  return sql.first(text, [id]);
}

export function isCatchingUp(sql: Sql, accountId: number): Promise<boolean> {
  const text = `select from friendmap.run where account_id = $1 and state <> 'finished' and kind = 'catch_up'`;
  return sql.exists(text, [accountId]);
}

/** There may be one for each registration, and what they wrote is kept with its jobs. */
export async function dropOldCatchUps(sql: Sql): Promise<void> {
  await sql.run(
    `with old as (delete from friendmap.run where kind = 'catch_up' and purged_at is not null and error_log_path is null returning job_id)
     delete from friendmap.catch_up where id in (select job_id from old)`,
  );
}

export async function noteEvent(
  tx: Transaction,
  { jobId, duringRun }: EventRef,
  data: object,
): Promise<void> {
  await tx.run(
    `insert into friendmap.caught_up_event (job_id, during_run, data) values ($1, $2, $3)
     on conflict (job_id, during_run) do update set data = $3, at = now()`,
    [jobId, duringRun, data],
  );
}

/** A webhook is tried for a day. */
export async function dropStaleEvents(sql: Sql): Promise<void> {
  await sql.run(`delete from friendmap.caught_up_event where at < now() - interval '1 day'`);
}

/** Those of one run, or of all runs that will add no more to theirs. */
export function undeliveredEvents(sql: Sql, duringRun?: number): Promise<EventRef[]> {
  return sql.rows(
    `select job_id as "jobId", during_run as "duringRun" from friendmap.caught_up_event
     where coalesce(during_run = $1, not exists (select from friendmap.run where id = during_run and state = 'open'))
     order by at`,
    [duringRun],
  );
}

export function readEvent(
  sql: Sql,
  { jobId, duringRun }: EventRef,
): Promise<{ data: { id: number }; at: Date } | undefined> {
  return sql.first('select data, at from friendmap.caught_up_event where job_id = $1 and during_run = $2', [
    jobId,
    duringRun,
  ]);
}

export async function dropEvent(sql: Sql, { jobId, duringRun }: EventRef): Promise<void> {
  await sql.run('delete from friendmap.caught_up_event where job_id = $1 and during_run = $2', [
    jobId,
    duringRun,
  ]);
}
