// The imports whose rows wait.

import { dropAdded } from '../../../db/changes/added.js';
import { REGRETTED } from '../../../db/changes/imports.js';
import type { Job } from '../../../db/cms/jobs.js';
import type { Sql, Transaction } from '../../../db/database.js';
import { RETENTION_DAYS } from '../../../db/runs/retention.js';
import type { Run } from '../../../db/runs/runs.js';
import type { Plan } from '../../../rules/plan/plan.js';
import type { JobStats } from '../../../vocabulary/reports.js';
import type { WaitView } from '../schemas.js';

export interface Wait {
  runId: number;
  jobId: number;
  plan: Plan;
}

const UNTIL = `coalesce(run.finished_at, now()) + interval '${RETENTION_DAYS} days'`;
const WAITS = 'friendmap.wait join friendmap.run on run.id = run_id';
const IS_OVER = `(run.cancelled or run.error is not null or ${UNTIL} <= now() or ${REGRETTED})`;
/** Its import has gone through the whole file. */
const IS_ACTIVE = `ended_at is null and run.state <> 'open' and not ${IS_OVER}`;
const ROWS_WAITING = `(select coalesce(sum(bit_count(members)), 0)::bigint from friendmap.waiting_set own
                       where own.run_id = wait.run_id and ended_at is null)`;

export async function beginWait(tx: Transaction, { id, accountId }: Run): Promise<void> {
  await tx.run('insert into friendmap.wait (run_id, account_id) values ($1, $2)', [id, accountId]);
}

/** Oldest first. */
export function activeWaits(sql: Sql, accountId: number): Promise<Wait[]> {
  return sql.rows(
    `select run_id as "runId", job_id as "jobId", plan from ${WAITS}
     where wait.account_id = $1 and ${IS_ACTIVE} order by run_id`,
    [accountId],
  );
}

/** False if it is not active. Otherwise it stays so until the transaction ends. */
export function lockWait(tx: Transaction, runId: number): Promise<boolean> {
  return tx.exists(`select from ${WAITS} where run_id = $1 and ${IS_ACTIVE} for no key update of wait`, [
    runId,
  ]);
}

/** Those that have waited longest for a look come first. */
export async function accountsWithWaits(sql: Sql): Promise<number[]> {
  const accounts = await sql.rows<{ id: number }>(
    `select account_id as id from (select distinct account_id from friendmap.wait where ended_at is null) waiting
     left join friendmap.look using (account_id) order by looked_at nulls first`,
  );
  return accounts.map(({ id }) => id);
}

/** The run ids of the waits that have not been ended: those that are over, or those of one job. */
export async function unendedWaits(sql: Sql, which: 'over' | { jobId: number }): Promise<number[]> {
  const [condition, values] = which === 'over' ? [IS_OVER, []] : ['job_id = $1', [which.jobId]];
  const waits = await sql.rows<{ id: number }>(
    `select run_id as id from ${WAITS} where ended_at is null and ${condition}`,
    values,
  );
  return waits.map(({ id }) => id);
}

/** Its rows are deleted afterwards, by `dropEndedRows`. */
export async function endWait(tx: Transaction, runId: number): Promise<void> {
  const ended = await tx.first<{ updated: number }>(
    'update friendmap.wait set ended_at = now() where run_id = $1 and ended_at is null returning updated',
    [runId],
  );
  if (!ended) return;
  // None of its rows came, so no later file is a repeat on their account.
  if (ended.updated === 0) {
    await dropAdded(tx, { runId, chunk: WAITING_CHUNK });
    await tx.run(`delete from friendmap.tally where run_id = $1 and name = 'waiting'`, [runId]);
  }
  await publishLate(tx, runId);
}

const WAITING_CHUNK = -1;

/** So that the same bytes are refused as added before, even while none of their rows has gone in. */
export async function promiseAdding(
  tx: Transaction,
  runId: number,
  origin: string,
  targets: string[],
): Promise<void> {
  await tx.run(
    `insert into friendmap.added (run_id, chunk, target, origin, row_numbers, friends)
     select $1, ${WAITING_CHUNK}, unnest($2::text[]), $3, '{}', '{}'`,
    [runId, targets, origin],
  );
}

export async function countLate(
  tx: Transaction,
  runId: number,
  { updated, skipped }: { updated: number; skipped: number },
): Promise<void> {
  const text = 'update friendmap.wait set updated = updated + $2, skipped = skipped + $3 where run_id = $1';
  await tx.run(text, [runId, updated, skipped]);
}

export function lateCounts(sql: Sql, runId: number): Promise<JobStats['late']> {
  return sql.first(`select updated, ${ROWS_WAITING} as waiting from friendmap.wait where run_id = $1`, [
    runId,
  ]);
}

/** Writes `stats.late`, and gives the job's row as it then is. A job that has not ended writes its stats itself. */
export async function publishLate(
  tx: Transaction,
  runId: number,
): Promise<Pick<Job, 'status' | 'stats'> | undefined> {
  return tx.first(
    `update ${tx.cms('import_mapping_job')} job set stats = stats || $2::jsonb, updated_at = now()
     where id = (select job_id from friendmap.run where id = $1) and status not in ('pending', 'processing')
     returning status, stats`,
    [runId, { late: await lateCounts(tx, runId) }],
  );
}

export async function viewWait(sql: Sql, jobId: number): Promise<WaitView | null> {
  const view = await sql.first<WaitView>(
    `select case when ${IS_ACTIVE} and ${ROWS_WAITING} > 0 then ${UNTIL} end as until, skipped
     from ${WAITS} where job_id = $1 order by ended_at is not null, run_id desc limit 1`,
    [jobId],
  );
  return view ?? null;
}
