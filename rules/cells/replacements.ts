import type { Mapping } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { columnName } from '../text.js';
import { openText, type PlainCell, shownText } from './cell.js';

/** What a mapping's `values` put in place of an opened cell: `''` for a blank, undefined if they do not name it. */
export type Replacer = (cell: Cell) => PlainCell | undefined;

export function createReplacer({ values }: Mapping): Replacer | undefined {
  if (!values) return undefined;
  const exact = new Map(Object.entries(values).map(([from, to]) => [openText(from), asCell(to)]));
  // Of two entries that differ only in case, each has its own spelling, and the first has the rest.
  const loose = new Map([...exact].reverse().map(([from, to]) => [columnName(from), to]));
  const replace = (text: string): PlainCell | undefined => exact.get(text) ?? loose.get(columnName(text));
  return (cell) =>
    replace(shownText(cell)) ?? (typeof cell === 'object' ? replace(shownText(cell.value)) : undefined);
}

/** A value from a job's spec, as if it stood in a cell. */
export function asCell(given: string | number | boolean | null): PlainCell {
  return typeof given === 'number' ? given : openText(String(given ?? ''));
}
