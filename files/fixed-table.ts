import { Fixes } from '../rules/rows/fixes.js';
import type { Fix } from '../vocabulary/spec.js';
import type { Table } from './table.js';

/** The table as if its file said what the fixes do. */
export function withFixes(table: Table, given: Fix[] | undefined): Table {
  if (!given?.length) return table;
  const fixes = new Fixes(given, table.header);
  return { ...table, sample: () => fixes.mend(table.sample()), batches: fixes.mendAll(table.batches) };
}
