import type { Plan } from '../../rules/plan.js';
import type { Stop } from '../../rules/stats.js';
import type { StopError } from '../../vocabulary/reports.js';
import type { RunKind, Subject } from '../../vocabulary/runs.js';
import type { ImportOptions } from '../../vocabulary/spec.js';
import type { Sql, Transaction } from '../database.js';

/** The job's status and stats as the run left them. */
export interface StoredResult {
  status: string;
  stats: object;
  /** The part that may pass through Temporal. */
  counts: Record<string, number>;
}

export interface Run extends Stop {
  id: number;
  uid: string;
  kind: RunKind;
  jobId: number;
  accountId: number;
  state: 'open' | 'closed' | 'finished';
  options: ImportOptions;
  filePath: string | null;
  fileVersion: string | null;
  plan: Plan | null;
  undoes: number | null;
  paused: boolean;
  errorLogPath: string | null;
  result: StoredResult | null;
  beganAt: Date;
  finishedAt: Date | null;
}

export const RUN_COLUMNS = `id, uid, kind, job_id as "jobId", account_id as "accountId", state, options,
  file_path as "filePath", file_version as "fileVersion", plan, undoes, paused, cancelled, error,
  error_log_path as "errorLogPath", result, began_at as "beganAt", finished_at as "finishedAt"`;

export class MissingRun extends Error {
  override name = 'MissingRun';
}

export async function getRun(sql: Sql, runId: number, { lock = false } = {}): Promise<Run> {
  const text = `select ${RUN_COLUMNS} from friendmap.run where id = $1 ${lock ? 'for no key update' : ''}`;
  const run = await sql.first<Run>(text, [runId]);
  if (!run) throw new MissingRun(`Run ${runId} has no row`);
  return run;
}

export function latestRun(sql: Sql, { kind, id }: Subject): Promise<Run | undefined> {
  return sql.first(
    `select ${RUN_COLUMNS} from friendmap.run where kind = $1 and job_id = $2 order by id desc limit 1`,
    [kind, id],
  );
}

export async function liveRun(sql: Sql, subject: Subject): Promise<Run | undefined> {
  const run = await latestRun(sql, subject);
  return run?.state === 'finished' ? undefined : run;
}

export function liveRuns(sql: Sql): Promise<Run[]> {
  return sql.rows(`select ${RUN_COLUMNS} from friendmap.run where state <> 'finished' order by id`);
}

export function beginRun(
  tx: Transaction,
  subject: Subject,
  run: { accountId: number; options?: ImportOptions; filePath?: string; undoes?: number; plan?: Plan | null },
): Promise<Run> {
  return tx.one(
    `insert into friendmap.run (kind, job_id, account_id, options, file_path, undoes, plan)
     values ($1, $2, $3, $4, $5, $6, $7) returning ${RUN_COLUMNS}`,
    [subject.kind, subject.id, run.accountId, run.options ?? {}, run.filePath, run.undoes, run.plan],
  );
}

export async function deleteRun(sql: Sql, runId: number): Promise<void> {
  await sql.run('delete from friendmap.run where id = $1', [runId]);
}

/** The first attempt's pin stands. */
export async function pinInput(sql: Sql, runId: number, fileVersion: string, plan?: Plan): Promise<void> {
  await sql.run(
    'update friendmap.run set file_version = $2, plan = $3 where id = $1 and file_version is null',
    [runId, fileVersion, plan],
  );
}

/** True the first time that this workflow takes the run up. */
export async function takeUp(sql: Sql, runId: number, workflowRun: string): Promise<boolean> {
  const text =
    'update friendmap.run set workflow_run = $2 where id = $1 and workflow_run is distinct from $2';
  return (await sql.run(text, [runId, workflowRun])) > 0;
}

export async function setPaused(sql: Sql, runId: number, paused: boolean): Promise<void> {
  await sql.run(`update friendmap.run set paused = $2 where id = $1 and state = 'open'`, [runId, paused]);
}

/** Waits for the chunks in hand. A cancel counts only if it leaves something undone. */
export async function markClosed(
  tx: Transaction,
  runId: number,
  stop: { cancelled?: boolean; error?: StopError },
): Promise<void> {
  if ((await getRun(tx, runId, { lock: true })).state !== 'open') return;
  await tx.run(
    `update friendmap.run
     set state = 'closed', paused = false, error = $3,
       cancelled = $2 and (exists (select from friendmap.chunk where run_id = $1)
                           or not exists (select from friendmap.staging where run_id = $1))
     where id = $1`,
    [runId, stop.cancelled ?? false, stop.error],
  );
}

export async function setErrorLogPath(sql: Sql, runId: number, path: string | null): Promise<void> {
  await sql.run('update friendmap.run set error_log_path = $2 where id = $1', [runId, path]);
}

export async function markFinished(tx: Transaction, runId: number, result: StoredResult): Promise<void> {
  await tx.run(
    `update friendmap.run set state = 'finished', result = $2, finished_at = now() where id = $1`,
    [runId, result],
  );
}

export function planOf(run: Run): Plan {
  if (!run.plan) throw new TypeError(`Run ${run.id} has no plan`);
  return run.plan;
}

export function undoneRunId(undo: Run): number {
  if (undo.undoes === null) throw new TypeError(`Run ${undo.id} is no undo`);
  return undo.undoes;
}
