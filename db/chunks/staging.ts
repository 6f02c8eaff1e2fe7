import type { Profile } from '../../rules/columns/profile.js';
import type { Findings } from '../../rules/columns/survey.js';
import type { Layout } from '../../rules/table.js';
import type { Database, Sql, Transaction } from '../database.js';
import { sessionName } from '../runs/fence.js';

export interface Staging {
  total: number;
  fileSha256?: string | null;
  layout?: Layout | null;
  findings?: Findings | null;
}

export function getStaging(sql: Sql, runId: number): Promise<Staging | undefined> {
  return sql.first(
    'select total, file_sha256 as "fileSha256", layout, findings from friendmap.staging where run_id = $1',
    [runId],
  );
}

/**
 * Staging is one transaction over temporary tables: a broken file or a crash leaves nothing behind,
 * and every key is matched against the same moment's friends.
 */
export function whileStaging<T>(
  db: Database,
  runId: number,
  signal: AbortSignal,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  const settings = {
    work_mem: '128MB',
    // The joins need only rough statistics, and ANALYZE takes a tenth of the time.
    default_statistics_target: '10',
    statement_timeout: '0',
    idle_in_transaction_session_timeout: '30s',
    // If its worker freezes, the next attempt must be able to find and end it.
    application_name: sessionName(runId),
  };
  return db.transaction(work, { snapshot: true, settings, signal });
}

/** Call it before adding the chunks: its lock keeps the run open until they commit. Throws if staged or closed. */
export async function saveStaging(
  tx: Transaction,
  runId: number,
  staging: Staging & { profile?: Profile },
): Promise<void> {
  const saved = await tx.run(
    `insert into friendmap.staging (run_id, total, file_sha256, layout, findings, profile)
     select id, $2, $3, $4, $5, $6 from friendmap.run where id = $1 and state = 'open' for share
     on conflict do nothing`,
    [
      runId,
      staging.total,
      staging.fileSha256,
      staging.layout,
      staging.findings && JSON.stringify(staging.findings),
      staging.profile,
    ],
  );
  if (saved === 0) throw new Error(`Run ${runId} is staged or closed`);
}

export function needsStaging(sql: Sql, runId: number): Promise<boolean> {
  const text = `select from friendmap.run
                where id = $1 and state = 'open' and not exists (select from friendmap.staging where run_id = $1)`;
  return sql.exists(text, [runId]);
}

async function emptyFor(sql: Sql, runId: number, tables: string[]): Promise<void> {
  for (const table of tables) await sql.run(`delete from friendmap.${table} where run_id = $1`, [runId]);
}

/** Deletes a run's working data, except the skipped rows that its error log may still need. */
export function dropWork(sql: Sql, runId: number): Promise<void> {
  return emptyFor(sql, runId, ['page', 'chunk', 'preview', 'faulty_value', 'added_before', 'setback']);
}

/** Deletes the working data and the skipped rows, so a delayed log can no longer be written. Undo's data stays. */
export async function dropStagedRows(sql: Sql, runId: number): Promise<void> {
  await dropWork(sql, runId);
  await emptyFor(sql, runId, ['skipped']);
  await sql.run('update friendmap.staging set findings = null where run_id = $1', [runId]);
  await sql.run(
    'update friendmap.run set error_log_fault = null where id = $1 and error_log_fault is not null',
    [runId],
  );
}
