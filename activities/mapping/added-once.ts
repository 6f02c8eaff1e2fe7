// Keeps a number from being added twice: by the same file, by a rerun, or by an error log.

import { createHash } from 'node:crypto';
import {
  type AddedCell,
  dropAdded,
  isHalfUndone,
  jobThatAdded,
  readAddedBefore,
  recordAdded,
} from '../../db/changes/added.js';
import type { Sql } from '../../db/database.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { originOf } from '../../rules/plan/layout.js';
import { addedTargets, addsWithoutIds, targetName } from '../../rules/plan/plan.js';
import type { WasAdded } from '../../rules/rows/chunk-friends.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import type { MatchedRow } from '../../rules/table.js';
import { JobError } from '../../vocabulary/faults.js';
import type { ChunkInHand } from './staged-job.js';

/** The same table has the same origin in every job, unless the job means to add it once more. */
export function originOfTable({ jobId, options }: Run, sha256: string, sheet: string | undefined): string {
  const identity = JSON.stringify([sha256, sheet, options.again ? jobId : null]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 12);
}

export async function refuseSecondAdding(sql: Sql, run: Run, sha256: string): Promise<void> {
  const targets = addedTargets(planOf(run));
  if (targets.length === 0) return;
  // A correction may well have the same bytes, and is judged by its friends.
  const earlier =
    !run.options.again && !run.options.corrects && (await jobThatAdded(sql, run, targets, sha256));
  if (earlier) throw new JobError('already_imported', earlier);
  if (await isHalfUndone(sql, run, targets))
    throw new JobError('already_imported.half_undone', { job: run.jobId });
}

/** The names that a cell goes by. A merged one is also its range's, for this friend, whichever row brings it. */
function namesOf({ plan, layout }: RowReader, row: MatchedRow, position: number): AddedCell[] {
  const target = plan.mappings[position]?.target;
  const { file, row: number } = originOf(row, layout);
  const cell = { file, row: number, friend: row.friend ?? '', target: target ? targetName(target) : '' };
  const firstRow = row.marks?.merged?.[layout.mappingIndexes[position] ?? -1];
  return firstRow === undefined ? [cell] : [cell, { ...cell, file: `${file}/${cell.friend}`, row: firstRow }];
}

export async function addedBefore(
  { tx, run, reader, passesOver }: ChunkInHand,
  page: MatchedRow[],
): Promise<WasAdded | undefined> {
  if (!passesOver) return undefined;
  const positions = reader.plan.mappings.flatMap((mapping, position) =>
    addsWithoutIds(mapping) ? position : [],
  );
  const cells = page.flatMap((row) => positions.flatMap((position) => namesOf(reader, row, position)));
  const wasAdded = await readAddedBefore(tx, run.id, cells);
  return (row, position) => namesOf(reader, row, position).some(wasAdded);
}

/** Records what the chunk adds, as far as that is known by now, in place of what it has recorded before. */
export async function recordAdding(chunk: ChunkInHand): Promise<void> {
  const { tx, ref, reader, rows, requests, writes, adds } = chunk;
  if (!writes || !adds) return;
  await dropAdded(tx, ref);
  for await (const page of rows.pages()) {
    const wasAdded = await addedBefore(chunk, page);
    const cells = page.flatMap((row) =>
      requests.addedBy(row, wasAdded).flatMap((position) => namesOf(reader, row, position)),
    );
    await recordAdded(tx, ref, cells);
  }
}
