// Where a plan's columns are in its file.

import type { Layout, Origin, Row } from '../table.js';
import { keysOf, type Plan } from './plan.js';

/** The columns that a file must have: the keys', then the mappings'. */
export function usedColumns(plan: Plan): string[] {
  return [...keysOf(plan), ...plan.mappings].map(({ column }) => column).filter((column) => column !== '');
}

/** `indexes` has one for each of `usedColumns`. Only a table whose rows are imported needs an `origin`. */
export function layoutOf(
  plan: Plan,
  table: Pick<Layout, 'header' | 'headerRow' | 'sheet'> & { indexes: number[] },
  origin = '',
): Layout {
  const { header, headerRow, sheet } = table;
  const [keyIndex = 0, ...indexes] = table.indexes;
  const alsoIndexes = indexes.splice(0, plan.also?.length ?? 0);
  const mappingIndexes = plan.mappings.map(({ column }) => (column === '' ? -1 : (indexes.shift() ?? -1)));
  return { header, headerRow, sheet, keyIndex, alsoIndexes, mappingIndexes, origin };
}

export function keyIndexes({ keyIndex, alsoIndexes = [] }: Layout): number[] {
  return [keyIndex, ...alsoIndexes];
}

export function originOf({ number, marks }: Row, { origin }: Layout): Origin {
  return marks?.logged?.origin ?? { file: origin, row: number };
}
