// What one cell shows about how its whole column is written.

import type { Locale, Mapping } from '../plan/plan.js';
import type { Cell, Trait } from '../table.js';
import { withoutLookalikes } from '../text.js';
import { countryDecimal, goesAgainst, opposite, startsWithPlus } from './amount.js';
import { openCell, shownText } from './cell.js';
import { provenOrder } from './days.js';
import { isMarkOrWord } from './no-value.js';
import { createReplacer } from './replacements.js';
import { ListSplitter, SEPARATORS } from './separators.js';
import { startsWithTitle } from './titles.js';

/** One question about a column, which the mapping leaves open. */
export interface Watch {
  traits: Trait[];
  /** After this many witnesses, no more cells are looked at. */
  enough: number;
  shownBy(text: string): Trait | undefined;
}

const DATE_ORDER: Watch = { traits: ['dmy', 'mdy', 'ymd'], enough: Infinity, shownBy: provenOrder };
const PLUS: Watch = {
  traits: ['+'],
  enough: Infinity,
  shownBy: (text) => (startsWithPlus(text) ? '+' : undefined),
};
const TITLES: Watch = {
  traits: ['titled', 'untitled'],
  enough: Infinity,
  shownBy: (text) =>
    isMarkOrWord(text) ? undefined : startsWithTitle(withoutLookalikes(text)) ? 'titled' : 'untitled',
};

export function watchesOf(mapping: Mapping, { country }: Locale): Watch[] {
  const { kind, combine, part, dateOrder, decimal } = mapping;
  if (part) return [TITLES];
  if (kind === 'list') return mapping.separators ? [] : separatorWatches(mapping);
  if (kind === 'date') return dateOrder ? [] : [DATE_ORDER];
  if (kind !== 'number' || combine === 'count') return [];
  const usual = countryDecimal(country);
  const other = opposite(usual);
  // Such a cell takes the slow parser, so a column of them is not counted to its end.
  const otherMark: Watch = {
    traits: [other],
    enough: 1000,
    shownBy: (text) => (goesAgainst(usual, text) ? other : undefined),
  };
  // Signs are counted even under a chosen mode: the next proposal must know whether that answered them.
  return decimal ? [PLUS] : [otherMark, PLUS];
}

/** The comma needs none: a cell that is in doubt has it itself. */
function separatorWatches(mapping: Mapping): Watch[] {
  const splitter = new ListSplitter(mapping);
  return SEPARATORS.slice(1).map((row) => {
    const isParted = splitter.createTest(row);
    return { traits: [row.name], enough: 1000, shownBy: (text) => (isParted(text) ? row.name : undefined) };
  });
}

/** The text by which a cell is a witness, after the mapping's `values`: `''` if it can be none. */
export function createWitnessReader(mapping: Mapping): (cell: Cell | undefined) => string {
  const replace = createReplacer(mapping);
  return (cell) => {
    if (cell === undefined) return '';
    const opened = openCell(cell);
    const replacement = replace?.(opened);
    // A replacement's separators are the mapping's, not the column's.
    if (replacement !== undefined && mapping.kind === 'list') return '';
    const read = replacement ?? opened;
    if (typeof read !== 'object') return typeof read === 'string' ? read : '';
    // A workbook's number has no decimal mark, but its format may show a plus.
    return read.format === 'number' && startsWithPlus(shownText(read)) ? `+${Math.trunc(read.value)}` : '';
  };
}
