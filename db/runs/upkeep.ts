// What runs have left for upkeep to do.
import type { Sql } from '../database.js';
import { RUN_COLUMNS, type Run, type RunError } from './runs.js';

const LONGEST_PAUSE = '30 days';

export function isPausedTooLong(sql: Sql, runId: number): Promise<boolean> {
  const text = `select from friendmap.run
                where id = $1 and paused and paused_at < now() - interval '${LONGEST_PAUSE}'`;
  return sql.exists(text, [runId]);
}

export async function delayErrorLog(sql: Sql, runId: number, fault: RunError): Promise<void> {
  await sql.run(
    `update friendmap.run set error_log_fault = $2 where id = $1 and state = 'closed' and error_log_path is null`,
    [runId, fault],
  );
}

/** In no order, so that a log that hangs cannot keep the same others waiting every time. */
export function runsWithDelayedLog(sql: Sql): Promise<Run[]> {
  return sql.rows(
    `select ${RUN_COLUMNS} from friendmap.run where error_log_fault is not null and state = 'finished' order by random()`,
  );
}

export function runsWithUnsentWebhook(sql: Sql): Promise<(Run & { webhookWorkflow: string })[]> {
  return sql.rows(
    `select ${RUN_COLUMNS}, webhook_workflow as "webhookWorkflow" from friendmap.run
     where webhook_workflow is not null order by id desc`,
  );
}

export async function settleWebhook(sql: Sql, runId: number): Promise<void> {
  await sql.run('update friendmap.run set webhook_workflow = null where id = $1', [runId]);
}
