// Keeps a number from being added twice: by the same file, by a rerun, or by an error log.
import { createHash } from 'node:crypto';
import type { Sql, Transaction } from '../../db/database.js';
import {
  type AddedCell,
  isHalfUndone,
  jobThatAdded,
  readAddedBefore,
  recordAdded,
} from '../../db/runs/added.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { originOf } from '../../rules/layout.js';
import { addsNumbers, type Plan, targetName } from '../../rules/plan.js';
import type { Requests, WasAdded } from '../../rules/requests.js';
import type { RowReader } from '../../rules/row-reader.js';
import type { MatchedRow } from '../../rules/table.js';
import { JobError } from '../../vocabulary/faults.js';

export function addedTargets({ mappings }: Plan): string[] {
  return mappings.filter(addsNumbers).map(({ target }) => targetName(target));
}

/** The same table has the same origin in every job, unless the job means to add it once more. */
export function originOfTable({ jobId, options }: Run, sha256: string, sheet: string | undefined): string {
  const identity = JSON.stringify([sha256, sheet, options.again ? jobId : null]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 12);
}

export async function refuseSecondAdding(sql: Sql, run: Run, sha256: string): Promise<void> {
  const targets = addedTargets(planOf(run));
  if (targets.length === 0) return;
  const earlier = !run.options.again && (await jobThatAdded(sql, run, targets, sha256));
  if (earlier) throw new JobError('already_imported', earlier);
  if (await isHalfUndone(sql, run, targets))
    throw new JobError('already_imported.half_undone', { job: run.jobId });
}

function cellOf({ plan, layout }: RowReader, row: MatchedRow, position: number): AddedCell {
  const target = plan.mappings[position]?.target;
  const { file = '', row: number = row.number } = originOf(row, layout) ?? {};
  return { file, row: number, friend: row.friend ?? '', target: target ? targetName(target) : '' };
}

export async function addedBefore(
  sql: Sql,
  runId: number,
  reader: RowReader,
  page: MatchedRow[],
): Promise<WasAdded> {
  const wasAdded = await readAddedBefore(
    sql,
    runId,
    page.map((row) => cellOf(reader, row, 0)),
  );
  return (row, position) => wasAdded(cellOf(reader, row, position));
}

export function recordAdding(
  tx: Transaction,
  runId: number,
  reader: RowReader,
  added: [row: MatchedRow, positions: ReturnType<Requests['addedBy']>][],
): Promise<void> {
  const cells = added.flatMap(([row, positions]) =>
    positions.map((position) => cellOf(reader, row, position)),
  );
  return recordAdded(tx, runId, cells);
}
