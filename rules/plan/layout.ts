// Where a plan's columns are in its file.

import { type Condition, UNSTORABLE } from '../../vocabulary/spec.js';
import type { Layout, Origin, Row } from '../table.js';
import { cleanText } from '../text.js';
import { countsById, keysOf, type Plan } from './plan.js';

/** The columns that a file must have: the keys', the mappings', and those of `per` and `where`. */
export function usedColumns(plan: Plan, where: Condition[] = []): string[] {
  return [
    ...[...keysOf(plan), ...plan.mappings].map(({ column }) => column).filter((column) => column !== ''),
    ...plan.mappings.flatMap(({ per = [] }) => per),
    ...where.map(({ csvColumn }) => cleanText(csvColumn)),
  ];
}

/** `indexes` has one for each of `usedColumns`. Only a table whose rows are imported needs an `origin`. */
export function layoutOf(
  plan: Plan,
  table: Pick<Layout, 'header' | 'headerRow' | 'isHeaderRowNeedless' | 'sheet'> & { indexes: number[] },
  origin = '',
  where: Condition[] = [],
): Layout {
  const { headerRow, sheet } = table;
  // Postgres can search no JSON that holds one of these, so one account's header would fail another's query.
  const header = table.header.map((name) => name.replace(UNSTORABLE, ''));
  const [keyIndex = 0, ...indexes] = table.indexes;
  const alsoIndexes = indexes.splice(0, plan.also?.length ?? 0);
  const mappingIndexes = plan.mappings.map(({ column }) => (column === '' ? -1 : (indexes.shift() ?? -1)));
  const layout: Layout = { header, headerRow, sheet, keyIndex, alsoIndexes, mappingIndexes, origin };
  if (table.isHeaderRowNeedless) layout.isHeaderRowNeedless = true;
  if (plan.mappings.some(countsById))
    layout.perIndexes = plan.mappings.map(({ per = [] }) => indexes.splice(0, per.length));
  if (where.length > 0)
    layout.where = where.map((test) => ({ index: indexes.shift() ?? -1, values: test.in.map(String) }));
  return layout;
}

export function keyIndexes({ keyIndex, alsoIndexes = [] }: Layout): number[] {
  return [keyIndex, ...alsoIndexes];
}

export function originOf({ number, marks }: Row, { origin }: Layout): Origin {
  return marks?.logged?.origin ?? { file: origin, row: number };
}

/** The columns that a job reads. */
export function usedIndexes(layout: Layout): number[] {
  const { mappingIndexes, perIndexes = [], where = [] } = layout;
  const all = [
    ...keyIndexes(layout),
    ...mappingIndexes,
    ...perIndexes.flat(),
    ...where.map(({ index }) => index),
  ];
  return [...new Set(all)].filter((index) => index >= 0);
}
