// Signs that a column needs an option, for whoever proposes a mapping.
import type { Cell } from '../table.js';
import { withoutLookalikes } from '../text.js';
import { startsWithPlus } from './amount.js';
import { openText, shownText } from './cell.js';
import { daysOf, isNoDate, splitDate } from './days.js';
import { partOfName } from './names.js';
import { isMarkOrWord } from './no-value.js';

const WORDS_OF_A_NAME = /^\p{L}[\p{L}\p{M}.'’-]*(?:\s+[\p{L}\p{M}.'’-]+){1,5}$/u;

/** Blank, or a mark or word for no value. */
export function isNoValue(cell: Cell | undefined): boolean {
  const text = textOf(cell);
  return text === '' || isMarkOrWord(text);
}

export function hasShortYear(cell: Cell | undefined): boolean {
  const text = typeof cell === 'string' ? openText(cell) : '';
  const days = daysOf(splitDate(text)?.date);
  return days !== undefined && days.year !== 'full' && !isNoDate(text);
}

export function hasLeadingPlus(cell: Cell | undefined): boolean {
  return startsWithPlus(textOf(cell));
}

/** A first and a last name, with or without a title. */
export function isFullName(cell: Cell | undefined): boolean {
  const text = withoutLookalikes(textOf(cell));
  return WORDS_OF_A_NAME.test(text) && partOfName(text, 'lastname', true) !== undefined;
}

function textOf(cell: Cell = ''): string {
  return openText(shownText(cell));
}
