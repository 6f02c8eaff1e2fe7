// Leaves rows out on purpose, by a job's `where`.

import { openCell } from '../cells/cell.js';
import { createReplacer } from '../cells/replacements.js';
import type { Cell, Layout, Row } from '../table.js';
import { isStatusColumn } from './columns.js';

/** `status` if only a status column leaves it out, so that the row says its order does not count. */
export type LeftOut = 'status' | 'other';

const REMEMBERED_CELLS = 1000;

export function createWhere({
  where = [],
  header,
}: Pick<Layout, 'where' | 'header'>): (row: Row) => LeftOut | undefined {
  const tests = where.map(({ index, values }) => ({
    index,
    passes: createTest(values),
    isStatus: isStatusColumn(header[index] ?? ''),
  }));
  return ({ cells }) => {
    let leftOut: LeftOut | undefined;
    for (const { index, passes, isStatus } of tests) {
      if (passes(cells[index] ?? '')) continue;
      // Another branch's cancelled order is not this job's to take back.
      if (!isStatus) return 'other';
      leftOut = 'status';
    }
    return leftOut;
  };
}

/** Compares as a mapping's `values` do. A column has few different cells, so the answers are remembered. */
function createTest(values: string[]): (cell: Cell) => boolean {
  const find = createReplacer({ values: Object.fromEntries(values.map((value) => [value, true])) });
  const answers = new Map<Cell, boolean>();
  return (cell) => {
    const answer = answers.get(cell) ?? find?.(openCell(cell)) !== undefined;
    if (answers.size < REMEMBERED_CELLS) answers.set(cell, answer);
    return answer;
  };
}
