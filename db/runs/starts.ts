// Until a worker begins its run, only Temporal would know of a start, and Temporal can lose its database.

import type { RunKind } from '../../vocabulary/run-kinds.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Subject } from '../../vocabulary/runs.js';
import type { Sql } from '../database.js';

export interface Start {
  kind: RunKind;
  jobId: number;
  input: object;
  workflowRun: string;
}

/** `send` tells Temporal, and gives the workflow's run id. It comes first, so a start that fails leaves no record. */
export async function keepStart(
  sql: Sql,
  { kind, id }: Subject,
  input: object,
  send: () => Promise<string>,
): Promise<void> {
  // A run that is under way answers the start, unless the start may replace it.
  const { afterRun } = await sql.one<{ afterRun: number }>(
    `select coalesce(max(id), 0) as "afterRun" from friendmap.run
     where kind = $1 and job_id = $2 and (state = 'finished' or $3)`,
    [kind, id, RUN_KINDS[kind].replaceable === true],
  );
  await sql.run(
    `insert into friendmap.start (kind, job_id, input, workflow_run, after_run) values ($1, $2, $3, $4, $5)
     on conflict (kind, job_id) do update set input = $3, workflow_run = $4, after_run = $5`,
    [kind, id, input, await send(), afterRun],
  );
}

/** Drops the starts that a run has answered, and gives the others, oldest first. */
export async function unansweredStarts(sql: Sql): Promise<Start[]> {
  await sql.run(
    `delete from friendmap.start using friendmap.run
     where run.kind = start.kind and run.job_id = start.job_id and run.id > after_run`,
  );
  return sql.rows(
    'select kind, job_id as "jobId", input, workflow_run as "workflowRun" from friendmap.start order by asked_at',
  );
}

/** With a `workflowRun`, a start that has since gone to another workflow stays. */
export async function dropStart(sql: Sql, { kind, id }: Subject, workflowRun?: string): Promise<void> {
  await sql.run(
    'delete from friendmap.start where kind = $1 and job_id = $2 and workflow_run = coalesce($3, workflow_run)',
    [kind, id, workflowRun],
  );
}
