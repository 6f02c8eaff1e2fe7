import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { isImport } from '../changes/imports.js';
import { compactMemory } from '../changes/memory.js';
import { dropStagedRows } from '../chunks/staging.js';
import type { Sql, Transaction } from '../database.js';
import type { Upload } from '../uploads.js';
import { RUN_COLUMNS, type Run, type RunError } from './runs.js';

export const RETENTION_DAYS = 30;

/** SQL. What is older has expired. */
export const OLDEST_KEPT = `now() - interval '${RETENTION_DAYS} days'`;

const BATCH = 10;

export function endOfRetention(since: Date): Date {
  return new Date(since.getTime() + RETENTION_DAYS * 86_400_000);
}

/** Undo covers every run of a job, and one that began in time keeps their old values until it ends. */
const stillUndoable = (): string => `exists (
  select from friendmap.run other
  where ${isImport()} and other.job_id = run.job_id
    and (other.kind = 'undo' and other.state <> 'finished'
         or other.kind = 'import' and other.id > run.id and coalesce(other.finished_at >= ${OLDEST_KEPT}, true)))`;

/** What is due to go, by table and condition. `since` is the column from which its days are counted. */
const DUE = {
  runs: { table: 'run', since: 'finished_at', where: () => `cleared_at is null and not ${stillUndoable()}` },
  logs: {
    table: 'run',
    since: 'finished_at',
    where: () => 'purged_at is not null and error_log_path is not null',
  },
  uploads: {
    table: 'upload',
    since: 'uploaded_at',
    where: () =>
      `not exists (select from friendmap.run where state <> 'finished' and file_path = upload.path)`,
  },
};
type Due = keyof typeof DUE;

function dueRows(what: Due, daysLate = 0): string {
  const { table, since, where } = DUE[what];
  return `from friendmap.${table} where ${since} < ${OLDEST_KEPT} - interval '${daysLate} days' and ${where()}`;
}

/** Those that have waited longest for a try, so that any number that keep failing hold no other up. */
function nextDue<Row extends object>(sql: Sql, what: Due, columns: string): Promise<Row[]> {
  return sql.rows(
    `update friendmap.${DUE[what].table} set purge_tried_at = now()
     where id in (select id ${dueRows(what)} order by purge_tried_at nulls first limit ${BATCH}
                  for no key update skip locked)
     returning ${columns}`,
  );
}

export function nextExpiredRuns(sql: Sql): Promise<Run[]> {
  return nextDue(sql, 'runs', RUN_COLUMNS);
}

export function nextExpiredLogs(sql: Sql): Promise<(Run & { errorLogPath: string })[]> {
  return nextDue(sql, 'logs', RUN_COLUMNS);
}

export function nextExpiredUploads(sql: Sql): Promise<Omit<Upload, 'fileName'>[]> {
  return nextDue(sql, 'uploads', 'id, path, account_id as "accountId"');
}

/** How much should have gone a day ago. */
export function countOverdue(sql: Sql): Promise<Record<Due, number>> {
  const counts = (Object.keys(DUE) as Due[]).map(
    (what) => `(select count(*) ${dueRows(what, 1)}) as ${what}`,
  );
  return sql.one(`select ${counts.join(', ')}`);
}

export function isExpired(sql: Sql, runId: number): Promise<boolean> {
  return sql.exists(`select from friendmap.run where id = $1 and finished_at < ${OLDEST_KEPT}`, [runId]);
}

/** A mapping's `value` and `values` are copied from cells as often as not. */
function withoutValues(json: object | null): string | null {
  return (
    json && JSON.stringify(json, (key, value) => (key === 'value' || key === 'values' ? undefined : value))
  );
}

/** `error` takes the place of the run's own, which may quote cells. */
export async function purgeRun(tx: Transaction, run: Run, error: RunError | null): Promise<void> {
  await dropStagedRows(tx, run.id);
  if (RUN_KINDS[run.kind].imports) await compactMemory(tx, run.id);
  await tx.run('delete from friendmap.change_set where run_id = $1', [run.id]);
  await tx.run('delete from friendmap.matched where run_id = $1', [run.id]);
  // Without its plan, a check that has lost its fixes vouches for no import.
  const plan = run.kind === 'dry_run' && run.options.fixes?.length ? null : run.plan;
  await tx.run(
    `update friendmap.run set purged_at = coalesce(purged_at, now()), result = null, error = $2, spec = $3, plan = $4,
       options = options - 'fixes'
     where id = $1`,
    [run.id, error, withoutValues(run.spec), withoutValues(plan)],
  );
}

export async function markCleared(sql: Sql, runId: number): Promise<void> {
  await sql.run('update friendmap.run set cleared_at = now() where id = $1', [runId]);
}

/** A later run of the job writes its log to the same path. */
export function logWasReplaced(sql: Sql, run: Run): Promise<boolean> {
  const text = 'select from friendmap.run where job_id = $1 and id > $2 and error_log_path = $3';
  return sql.exists(text, [run.jobId, run.id, run.errorLogPath]);
}
