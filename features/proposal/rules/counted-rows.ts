// Which of the sampled rows a job's `where` lets in, and what its columns say.

import { openText } from '../../../rules/cells/cell.js';
import { isStatusColumn } from '../../../rules/orders/columns.js';
import { createWhere } from '../../../rules/orders/where.js';
import { cellText, type Row } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';
import type { Statuses } from '../../../vocabulary/reports.js';
import type { Condition } from '../../../vocabulary/spec.js';
import { clip } from '../../../words/quoting.js';
import { type Column, findColumn, requireColumn, type Sample, usableColumns } from './sample.js';

const MOST_VALUES = 50;
const LONGEST_VALUE = 200;

export function countedRows(sample: Sample, conditions: Condition[]): Row[] {
  const columns = usableColumns(sample);
  const where = conditions.map((condition) => ({
    index: requireColumn(columns, condition.csvColumn).index,
    values: condition.in.map(String),
  }));
  const leftOut = createWhere({ header: sample.header, keyIndex: 0, mappingIndexes: [], origin: '', where });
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
  const values = new Map<string, Statuses['values'][number]>();
  for (const { cells } of rows) {
    const value = clip(openText(cellText(cells[index] ?? '')), LONGEST_VALUE);
    const known = values.get(columnName(value)) ?? { value, count: 0 };
    values.set(columnName(value), { ...known, count: known.count + 1 });
  }
  return [...values.values()].sort((a, b) => b.count - a.count).slice(0, MOST_VALUES);
}
