// Which of the sampled rows a job's `where` lets in, and what its columns say.

import { isStatusColumn } from '../../../rules/orders/columns.js';
import { commonestValues } from '../../../rules/orders/statuses.js';
import { createWhere } from '../../../rules/orders/where.js';
import { cellText, type Row } from '../../../rules/table.js';
import type { Statuses } from '../../../vocabulary/reports.js';
import type { Condition } from '../../../vocabulary/spec.js';
import { type Column, findColumn, requireColumn, type Sample, usableColumns } from './sample.js';

export function countedRows(sample: Sample, conditions: Condition[]): Row[] {
  const columns = usableColumns(sample);
  const where = conditions.map((condition) => ({
    index: requireColumn(columns, condition.csvColumn).index,
    values: condition.in.map(String),
  }));
  const leftOut = createWhere({ header: sample.header, where });
  return sample.rows.filter((row) => !leftOut(row));
}

/** Of the status columns, and of those that a condition names. */
export function statusesOf(sample: Sample, conditions: Condition[]): Statuses[] {
  return usableColumns(sample)
    .filter((column) => isStatusColumn(column.name) || hasCondition(column, conditions))
    .map((column) => ({ column: column.name, values: valuesOf(sample.rows, column) }));
}

export function hasCondition(column: Column, conditions: Condition[]): boolean {
  return conditions.some(({ csvColumn }) => findColumn([column], csvColumn));
}

/** The commonest first. */
export function valuesOf(rows: Row[], { index }: Column): Statuses['values'] {
  return commonestValues(rows.map(({ cells }) => [cellText(cells[index] ?? ''), 1]));
}
