// Fails a job, before any write, that would count an order twice or count a cancelled one.

import { cancellationSignal } from '@temporalio/activity';
import { lastCountingOf } from '../../db/changes/imports.js';
import type { Sql, Transaction } from '../../db/database.js';
import { stagedChunks } from '../../db/match/staged-rows.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { isOrderColumn, isStatusColumn } from '../../rules/orders/columns.js';
import { createIdReader } from '../../rules/orders/purchase-ids.js';
import type { StatusSurvey } from '../../rules/orders/statuses.js';
import { keyIndexes } from '../../rules/plan/layout.js';
import {
  counts,
  countsById,
  isExclusive,
  type Plan,
  type Target,
  targetName,
} from '../../rules/plan/plan.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import { columnLabel } from '../../rules/rows/verdict.js';
import type { MatchedRow, Row } from '../../rules/table.js';
import { columnName } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import type { Condition } from '../../vocabulary/spec.js';
import { clip } from '../../words/quoting.js';

/** After staging, since only then is it known which rows are one friend's. `sample` is the file's first rows. */
export async function refuseUnclearOrders(
  tx: Transaction,
  run: Run,
  reader: RowReader,
  { statuses, sample }: { statuses: StatusSurvey | undefined; sample: Row[] },
): Promise<void> {
  // `per: []` says that every row counts.
  const unheeded =
    reader.plan.mappings.some((own) => counts(own) && own.per?.length !== 0) && statuses?.unheeded();
  if (unheeded) throw new JobError('unclear_orders.cancelled', unheeded);
  await refuseRepeatedOrders(tx, run, reader, sample);
  await refuseOtherCounting(tx, run);
}

/** A friend whose orders are all cancelled would be written twice in one run: for the refund, and as unlisted. */
export function refuseRefundsInList(plan: Plan, where: Condition[] = []): void {
  if (
    isExclusive(plan) &&
    plan.mappings.some(counts) &&
    where.some(({ csvColumn }) => isStatusColumn(csvColumn))
  )
    throw new JobError('invalid_mapping.exclusive_refunds');
}

/** What a target's memory means depends on how its last job counted, so `add` must count the same way. */
async function refuseOtherCounting(sql: Sql, run: Run): Promise<void> {
  if (run.options.again) return;
  for (const mapping of planOf(run).mappings.filter((own) => countsById(own) && own.mode === 'add')) {
    const earlier = await lastCountingOf(sql, run, mapping.target);
    if (!earlier || namesOf(earlier.per) === namesOf(mapping.per)) continue;
    const about = { job: earlier.jobId, target: targetName(mapping.target) };
    const columns = earlier.per?.map((column) => clip(column)) ?? [];
    throw columns.length > 0
      ? new JobError('unclear_orders.other_ids', { ...about, columns })
      : new JobError('unclear_orders.without_ids', about);
  }
}

function namesOf(columns: string[] | null | undefined): string {
  return JSON.stringify(columns?.map(columnName) ?? []);
}

async function refuseRepeatedOrders(
  tx: Transaction,
  { id: runId, options }: Run,
  reader: RowReader,
  sample: Row[],
): Promise<void> {
  const { plan, layout } = reader;
  const counting = plan.mappings.flatMap((mapping, position) =>
    counts(mapping) && !mapping.per ? position : [],
  );
  const [first] = counting;
  if (first === undefined) return;
  const counted = counting.map((position) => layout.mappingIndexes[position] ?? -1);
  const columns = layout.header.flatMap((name, index) => {
    const isOrder =
      !keyIndexes(layout).includes(index) &&
      isOrderColumn(
        name,
        sample.map(({ cells }) => cells[index]),
      );
    return isOrder ? { index, readId: createIdReader([index], plan.locale) } : [];
  });
  if (columns.length === 0) return;

  /** A row that waits is known by its keys. */
  function ownerOf({ outcome, friend, cells }: MatchedRow): string | undefined {
    if (outcome === 'one') return friend;
    const keys = outcome === 'none' && options.waitForFriends ? reader.readKeys(cells) : [];
    return keys.filter(Array.isArray).flat().join() || undefined;
  }

  for await (const chunk of stagedChunks(tx, runId, cancellationSignal())) {
    const firstRows = new Map<string, number>();
    for await (const page of chunk.pages()) {
      for (const row of page) {
        const owner = ownerOf(row);
        if (!owner || reader.isMalformed(row) || reader.leftOut(row)) continue;
        // An amount that is merged over an order's rows counts once as it is.
        if (counted.every((index) => (row.marks?.merged?.[index] ?? row.number) !== row.number)) continue;
        for (const { index, readId } of columns) {
          const id = readId(row.cells);
          if (typeof id !== 'string') continue;
          const name = `${owner} ${index} ${id}`;
          const other = firstRows.get(name);
          firstRows.set(name, row.number);
          if (other === undefined) continue;
          throw new JobError('unclear_orders.repeated', {
            column: columnLabel(layout.header, index),
            rows: [other, row.number].sort((a, b) => a - b),
            target: targetName(plan.mappings[first]?.target as Target),
          });
        }
      }
    }
  }
}
