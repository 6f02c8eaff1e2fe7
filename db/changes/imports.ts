// Questions about an account's earlier and later runs.

import type { Target } from '../../rules/plan/plan.js';
import { kindsWhere } from '../../vocabulary/run-kinds.js';
import type { Sql } from '../database.js';
import { RUN_COLUMNS, type Run } from '../runs/runs.js';

// The conditions below are SQL, about an import that the surrounding query calls `run`.

/** It is an import, or holds more of one's changes. */
export function isImport(): string {
  return `run.kind = any('{${kindsWhere(({ imports }) => imports)}}')`;
}

/** Its undos. An undo names its job's last run, and covers the earlier ones too. */
const UNDOS = 'friendmap.run undo where undo.job_id = run.job_id and undo.undoes >= run.id';

/** An undo of it ran to the end, and the database refused no old value. */
export const WHOLLY_UNDONE = `exists (
  select from ${UNDOS} and undo.state = 'finished' and not undo.cancelled and undo.error is null
    and not exists (select from friendmap.tally where run_id = undo.id and name = 'refused'))`;

/** Its undo is under way, was stopped, or had an old value refused. */
export const PARTLY_UNDONE = `(not ${WHOLLY_UNDONE} and exists (
  select from ${UNDOS} and exists (select from friendmap.tally where run_id = undo.id and name = 'processed')))`;

/** Someone has asked to undo it. */
export const REGRETTED = `exists (select from ${UNDOS})`;

/** It has matched a friend or has rows that wait for one, and is not wholly undone. */
export const STANDS = `(
  exists (select from friendmap.tally where run_id = run.id and name in ('updated', 'unchanged', 'refunded', 'removed_from', 'waiting'))
  and not ${WHOLLY_UNDONE})`;

export interface ImportRun extends Run {
  undone: 'not' | 'partly' | 'wholly';
  /** An undo of it is under way or in line. */
  hasLiveUndo: boolean;
}

const imports = (): string => `
  select ${RUN_COLUMNS},
    case when ${WHOLLY_UNDONE} then 'wholly' when ${PARTLY_UNDONE} then 'partly' else 'not' end as undone,
    exists (select from ${UNDOS} and undo.state <> 'finished') as "hasLiveUndo"
  from friendmap.run where ${isImport()}`;

/** Oldest first. A job that was started again, or has late rows, has several. */
export function importsOfJob(sql: Sql, jobId: number): Promise<ImportRun[]> {
  return sql.rows(`${imports()} and job_id = $1 order by id`, [jobId]);
}

/** The imports of the account's other jobs that came after this run, oldest first. */
export function laterImports(sql: Sql, run: Run): Promise<ImportRun[]> {
  const text = `${imports()} and account_id = $1 and id > $2 and job_id <> $3 order by id`;
  return sql.rows(text, [run.accountId, run.id, run.jobId]);
}

/** The account's imports before this run that added to a number, and whose changes are still kept. */
export function earlierAdditions(sql: Sql, run: Run): Promise<Run[]> {
  return sql.rows(
    `select ${RUN_COLUMNS} from friendmap.run
     where account_id = $1 and ${isImport()} and id < $2 and purged_at is null
       and plan::jsonb @> '{"mappings": [{"kind": "number", "mode": "add"}]}'`,
    [run.accountId, run.id],
  );
}

/** This undo and the earlier tries at undoing the same run, oldest first. */
export async function partsOfUndo(sql: Sql, undo: Run): Promise<number[]> {
  const text = 'select id from friendmap.run where job_id = $1 and undoes = $2 and id <= $3 order by id';
  return (await sql.rows<{ id: number }>(text, [undo.jobId, undo.undoes, undo.id])).map(({ id }) => id);
}

/** The newest other job that summed, counted or added to the target and is not undone, with its `per`. */
export function lastCountingOf(
  sql: Sql,
  { accountId, jobId }: Run,
  target: Target,
): Promise<{ jobId: number; per: string[] | null } | undefined> {
  return sql.first(
    `select job_id as "jobId", mapping -> 'per' as per
     from friendmap.run, json_array_elements(plan -> 'mappings') mapping
     where account_id = $1 and kind = 'import' and job_id <> $2 and ${STANDS}
       and mapping ->> 'kind' = 'number' and mapping -> 'target' ->> 'name' = $3
       and (mapping ->> 'mode' = 'add' or mapping ->> 'combine' in ('sum', 'count'))
     order by run.id desc limit 1`,
    [accountId, jobId, target.name],
  );
}
