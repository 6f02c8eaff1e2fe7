import type { Mapping } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { withoutLookalikes } from '../text.js';
import { openText, type PlainCell, plainText, shownText } from './cell.js';
import { createFinder } from './spellings.js';

/** What a mapping's `values` put in place of an opened cell: `''` for a blank, undefined if they do not name it. */
export type Replacer = (cell: Cell) => PlainCell | undefined;

export function createReplacer({ values }: Pick<Mapping, 'values'>): Replacer | undefined {
  if (!values) return undefined;
  const replace = createFinder(
    Object.entries(values).map(([from, to]) => [from, asCell(to)]),
    (first) => first,
  );
  return (cell) =>
    replace(shownText(cell)) ?? (typeof cell === 'object' ? replace(shownText(cell.value)) : undefined);
}

/** Whether a replacement only repeats its opened cell, to say that it is meant as it stands. */
export function repeats(cell: Cell, replacement: PlainCell): boolean {
  if (typeof cell !== 'string' || typeof replacement !== 'string') return false;
  return cell === replacement || withoutLookalikes(cell) === withoutLookalikes(openText(replacement));
}

/** A value from a job's spec, as if it stood in a cell. */
export function asCell(given: string | number | boolean | null): PlainCell {
  return typeof given === 'number' ? given : plainText(String(given ?? ''));
}
