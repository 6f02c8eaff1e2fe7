// What has gone wrong since a run last moved. Any progress makes it void, so nothing has to clear it.
import type { RetryReason } from '../../vocabulary/runs.js';
import type { Sql } from '../database.js';

/** Changes whenever the run has moved. */
const PROGRESS = `concat_ws(' ', run.state, run.paused, run.file_version is null,
  exists (select from friendmap.staging where run_id = run.id),
  (select sum(count) from friendmap.tally where run_id = run.id and name = 'processed'))`;

export interface Strikes {
  /** Attempts that never said how they ended. */
  deaths: number;
  /** Attempts that failed for a cause that is no outage. */
  defects: number;
}

type StepOfRun = { runId: number; step: string };

export interface Setback {
  reason: RetryReason;
  cause?: string;
}

const NONE: Strikes = { deaths: 0, defects: 0 };

/** Adds to the step's strikes, and gives their sums. */
export async function noteFailure(
  sql: Sql,
  { runId, step }: StepOfRun,
  { reason, cause }: Setback,
  { deaths = 0, defects = 0 }: Partial<Strikes> = {},
): Promise<Strikes> {
  const sums = await sql.first<Strikes>(
    `insert into friendmap.setback as old (run_id, step, progress, reason, deaths, defects, cause)
     select id, $2, ${PROGRESS}, $3, $4, $5, $6 from friendmap.run where id = $1 and state <> 'finished'
     on conflict (run_id, step) do update
     set progress = excluded.progress, reason = excluded.reason, cause = excluded.cause, noted_at = now(),
       deaths = excluded.deaths + case when old.progress = excluded.progress then old.deaths else 0 end,
       defects = excluded.defects + case when old.progress = excluded.progress then old.defects else 0 end
     returning deaths, defects`,
    [runId, step, reason, deaths, defects, cause],
  );
  return sums ?? NONE;
}

const CURRENT = `from friendmap.setback join friendmap.run on run.id = run_id where run_id = $1 and progress = ${PROGRESS}`;

export async function strikesOf(sql: Sql, { runId, step }: StepOfRun): Promise<Strikes> {
  return (await sql.first<Strikes>(`select deaths, defects ${CURRENT} and step = $2`, [runId, step])) ?? NONE;
}

/** The latest reason. `busy` comes last, as a lane that only lacks a slot does not explain a run that stands still. */
export async function latestSetback(sql: Sql, runId: number): Promise<Setback | undefined> {
  const text = `select reason, cause ${CURRENT} order by reason = 'busy', noted_at desc limit 1`;
  const found = await sql.first<Setback>(text, [runId]);
  return found && { reason: found.reason, ...(found.cause && { cause: found.cause }) };
}
