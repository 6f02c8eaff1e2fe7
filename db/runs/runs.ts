import type { Plan } from '../../rules/plan/plan.js';
import type { Stop } from '../../rules/stats.js';
import type { StopError } from '../../vocabulary/reports.js';
import { canMove, RUN_MOVES, type RunMove, type RunState } from '../../vocabulary/run-states.js';
import type { RunKind, Subject } from '../../vocabulary/runs.js';
import type { ImportOptions } from '../../vocabulary/spec.js';
import type { Language, Message } from '../../words/index.js';
import type { Sql, Transaction } from '../database.js';

/** The job's status and stats as the run left them. */
export interface StoredResult {
  status: string;
  stats: object;
  /** The part that may pass through Temporal. */
  counts: Record<string, number>;
}

/** In the run's language and, if that is known, as data that can be worded again. */
export interface RunError extends StopError {
  fault?: Message;
}

/** As the job's row held them, so not yet checked. */
export interface RunSpec {
  uniqueKey: unknown;
  mappings: unknown;
}

export interface Run extends Stop {
  id: number;
  uid: string;
  kind: RunKind;
  jobId: number;
  accountId: number;
  state: RunState;
  requestedBy: string | null;
  /** Null for a run that has no keys and mappings of its own. */
  spec: RunSpec | null;
  options: ImportOptions & { language: Language };
  filePath: string | null;
  fileVersion: string | null;
  plan: Plan | null;
  undoes: number | null;
  error: RunError | null;
  errorLogPath: string | null;
  errorLogFault: RunError | null;
  result: StoredResult | null;
  beganAt: Date;
  finishedAt: Date | null;
}

export type Beginning = Partial<
  Pick<Run, 'spec' | 'filePath' | 'fileVersion' | 'undoes' | 'plan'> & { options: ImportOptions }
>;

// A paused run is stored as an open one with a flag.
const STATE = `case when paused then 'paused' else state end`;
const STORED_AS: Record<RunState, string> = {
  open: `state = 'open', paused = false, paused_at = null`,
  paused: `state = 'open', paused = true, paused_at = now()`,
  closed: `state = 'closed', paused = false, paused_at = null`,
  finished: `state = 'finished', finished_at = now()`,
};

export const RUN_COLUMNS = `id, uid, kind, job_id as "jobId", account_id as "accountId", ${STATE} as state,
  requested_by as "requestedBy", spec, options, file_path as "filePath", file_version as "fileVersion", plan, undoes,
  cancelled, error, error_log_path as "errorLogPath", error_log_fault as "errorLogFault", result,
  began_at as "beganAt", finished_at as "finishedAt"`;

export class MissingRun extends Error {
  override name = 'MissingRun';
}

export async function getRun(sql: Sql, runId: number, { lock = false } = {}): Promise<Run> {
  const text = `select ${RUN_COLUMNS} from friendmap.run where id = $1 ${lock ? 'for no key update' : ''}`;
  const run = await sql.first<Run>(text, [runId]);
  if (!run) throw new MissingRun(`Run ${runId} has no row`);
  return run;
}

export function findRun(sql: Sql, runId: number): Promise<Run | undefined> {
  return sql.first(`select ${RUN_COLUMNS} from friendmap.run where id = $1`, [runId]);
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
  { kind, id }: Subject,
  run: Beginning & { accountId: number; requestedBy?: string },
): Promise<Run> {
  const { accountId, requestedBy, spec, options = {}, filePath, fileVersion, undoes, plan } = run;
  return tx.one(
    `insert into friendmap.run (kind, job_id, account_id, requested_by, spec, options, file_path, file_version, undoes, plan)
     values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) returning ${RUN_COLUMNS}`,
    [kind, id, accountId, requestedBy, spec, options, filePath, fileVersion, undoes, plan],
  );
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

/** The only way in which a run changes state. It waits for the chunks in hand, and is false if the move is not legal. */
export async function moveRun(tx: Transaction, runId: number, move: RunMove): Promise<boolean> {
  if (!canMove(await getRun(tx, runId, { lock: true }), move)) return false;
  await tx.run(`update friendmap.run set ${STORED_AS[RUN_MOVES[move].to]} where id = $1`, [runId]);
  return true;
}

/** A cancel counts only if it leaves something undone. */
export async function markClosed(
  tx: Transaction,
  runId: number,
  stop: { cancelled?: boolean; error?: RunError },
): Promise<void> {
  if (!(await moveRun(tx, runId, 'close'))) return;
  await tx.run(
    `update friendmap.run
     set error = $3,
       cancelled = $2 and (exists (select from friendmap.chunk where run_id = $1)
                           or not exists (select from friendmap.staging where run_id = $1))
     where id = $1`,
    [runId, stop.cancelled ?? false, stop.error],
  );
}

/** Once a run has finished, its job's row tells of the fault too, and only upkeep may take both back. */
export async function setErrorLogPath(sql: Sql, runId: number, path: string | null): Promise<void> {
  await sql.run(
    `update friendmap.run set error_log_path = $2, error_log_fault = case when state = 'finished' then error_log_fault end
     where id = $1`,
    [runId, path],
  );
}

export async function markFinished(
  tx: Transaction,
  runId: number,
  result: StoredResult,
  webhookWorkflow?: string,
): Promise<void> {
  if (!(await moveRun(tx, runId, 'finish'))) throw new TypeError(`Run ${runId} is not closed`);
  await tx.run('update friendmap.run set result = $2, webhook_workflow = $3 where id = $1', [
    runId,
    result,
    webhookWorkflow,
  ]);
}

export function planOf(run: Run): Plan {
  if (!run.plan) throw new TypeError(`Run ${run.id} has no plan`);
  return run.plan;
}
