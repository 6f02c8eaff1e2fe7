// Finds the statuses that a `where` was not written for.

import { columnLabel } from '../../../rules/rows/verdict.js';
import type { Layout } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';

export interface Status {
  column: string;
  value: string;
}

function nameOf({ column, value }: Status): string {
  return JSON.stringify([columnName(column), columnName(value)]);
}

/** Those of the status columns under `where`, the commonest first. */
export function newStatuses({ header, where = [], statuses = [] }: Layout, earlier: Status[]): Status[] {
  const known = new Set(earlier.map(nameOf));
  return statuses
    .filter(({ column }) => where.some(({ index }) => columnLabel(header, index) === column))
    .flatMap(({ column, values }) => values.map(({ value }) => ({ column, value })))
    .filter((status) => !known.has(nameOf(status)));
}
