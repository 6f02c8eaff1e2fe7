// The record of what has been added to numbers, so that nothing is added twice.
import type { Origin } from '../../rules/table.js';
import { textArray } from '../bulk.js';
import type { ChunkRef } from '../chunks/chunks.js';
import type { Sql, Transaction } from '../database.js';
import type { Run } from '../runs/runs.js';
import { PARTLY_UNDONE, WHOLLY_UNDONE } from './imports.js';

export interface AddedCell extends Origin {
  target: string;
  friend: string;
}

export async function recordAdded(
  tx: Transaction,
  { runId, chunk }: ChunkRef,
  cells: AddedCell[],
): Promise<void> {
  if (cells.length === 0) return;
  await tx.run(
    `insert into friendmap.added (run_id, chunk, target, origin, row_numbers, friends)
     select $1, $6, target, origin, array_agg(number), array_agg(distinct friend)
     from unnest($2::text[], $3::text[], $4::integer[], $5::bigint[]) cell (target, origin, number, friend)
     group by target, origin`,
    [
      runId,
      textArray(cells.map(({ target }) => target)),
      textArray(cells.map(({ file }) => file)),
      `{${cells.map(({ row }) => row)}}`,
      `{${cells.map(({ friend }) => friend)}}`,
      chunk,
    ],
  );
}

export async function dropAdded(tx: Transaction, { runId, chunk }: ChunkRef): Promise<void> {
  await tx.run('delete from friendmap.added where run_id = $1 and chunk = $2', [runId, chunk]);
}

/** SQL for what the imports of account `$1` have added to the targets `$2`, unless they are wholly undone. */
const STANDING = `friendmap.added join friendmap.run on run.id = added.run_id
                  where run.account_id = $1 and added.target = any($2) and not ${WHOLLY_UNDONE}`;

/** Another job that has added the very same bytes to one of these targets. */
export function jobThatAdded(
  sql: Sql,
  run: Run,
  targets: string[],
  sha256: string,
): Promise<{ job: number; target: string } | undefined> {
  return sql.first(
    `select run.job_id as job, target from ${STANDING} and run.job_id <> $3
       and run.id in (select run_id from friendmap.staging where file_sha256 = $4)
     order by run.id desc, target limit 1`,
    [run.accountId, targets, run.jobId, sha256],
  );
}

/** Whether the run's job has added before, and an undo has taken back only some of that. */
export function isHalfUndone(sql: Sql, run: Run, targets: string[]): Promise<boolean> {
  const text = `select from ${STANDING} and run.job_id = $3 and ${PARTLY_UNDONE} limit 1`;
  return sql.exists(text, [run.accountId, targets, run.jobId]);
}

/**
 * Lists what the run must not add again: for friends whom its job has added to, and from rows of these files. Late rows
 * are none that their own import has added, so only the rows of runs `after` that one count.
 */
export async function listAddedBefore(
  tx: Transaction,
  run: Run,
  targets: string[],
  origins: string[],
  after?: number,
): Promise<void> {
  await tx.run(
    `insert into friendmap.added_before (run_id, item, target)
     select $3::bigint, unnest(friends)::text, target from ${STANDING} and run.job_id = $4 and $6::bigint is null
     union all
     select $3, origin || ':' || unnest(row_numbers), target from ${STANDING} and split_part(origin, '/', 1) = any($5)
       and run.id > coalesce($6, 0)`,
    [run.accountId, targets, run.id, run.jobId, origins, after],
  );
}

export function hasAddedBefore(sql: Sql, runId: number): Promise<boolean> {
  return sql.exists('select from friendmap.added_before where run_id = $1 limit 1', [runId]);
}

/** Gives a test for whether one of these cells, or its friend, has been added to a target before. */
export async function readAddedBefore(
  sql: Sql,
  runId: number,
  cells: AddedCell[],
): Promise<(cell: AddedCell) => boolean> {
  const itemsOf = ({ friend, file, row }: AddedCell): string[] => [friend, `${file}:${row}`];
  const found = await sql.rows<{ added: string }>(
    `select item || ' ' || target as added from friendmap.added_before where run_id = $1 and item = any($2::text[])`,
    [runId, textArray(cells.flatMap(itemsOf))],
  );
  const added = new Set(found.map((each) => each.added));
  return (cell) => itemsOf(cell).some((item) => added.has(`${item} ${cell.target}`));
}
