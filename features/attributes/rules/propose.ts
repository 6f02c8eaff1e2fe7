// Proposes an attribute for a column that has none yet. The user sees it, and may change all of it.

import type { Reading } from '../../../rules/cells/cell.js';
import { openCell, shownText } from '../../../rules/cells/cell.js';
import { createCellReader } from '../../../rules/cells/read.js';
import { isNoValue } from '../../../rules/cells/signs.js';
import type { Attribute, Catalog, Locale, Mapping } from '../../../rules/plan/plan.js';
import type { Cell } from '../../../rules/table.js';
import { cleanText, columnName } from '../../../rules/text.js';
import { LONGEST_WORDING } from '../../../vocabulary/attributes.js';
import type { Reason } from '../../../vocabulary/faults.js';
import { isFault } from '../../../vocabulary/faults.js';
import type { Definition, TargetKind } from '../../../vocabulary/spec.js';
import { clip } from '../../../words/quoting.js';

/** Of a column's values, the share that must fit. The check then shows the others. */
const NEARLY_ALL = 0.9;
const MOST_CHOICES = 20;
const LONGEST_CHOICE = 100;
/** As a number it would lose its zeros, its plus or its last digits. */
const CODE = /^(?:0\d|\+\d{8}|\d{11})/;
/** A date in doubt is still a date. */
const DOUBTS: Reason[] = ['ambiguous_date', 'ambiguous_number'];

export function proposeAttribute(
  heading: string,
  cells: Cell[],
  { attributes }: Catalog,
  locale: Locale,
): Definition & { key: string } {
  const label = clip(cleanText(heading), LONGEST_WORDING - 1).replace(/\p{Cc}/gu, '');
  const filled = cells.filter((cell) => !isNoValue(cell));
  return { key: freeKey(label, attributes), label, ...typeOf(filled, locale) };
}

function freeKey(label: string, attributes: Attribute[]): string {
  const words = label.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
  const stem = words.slice(0, 5).join('_').slice(0, 40) || 'attribute';
  const taken = new Set(attributes.map(({ key }) => key.toLowerCase()));
  for (let count = 1; ; count++) {
    const key = count === 1 && words.length > 0 ? stem : `${stem}_${count}`;
    if (!taken.has(key)) return key;
  }
}

function typeOf(cells: Cell[], locale: Locale): Definition {
  const readAs = (kind: TargetKind, more: Partial<Mapping> = {}): Reading[] => {
    const mapping: Mapping = {
      column: '',
      target: { store: 'custom', name: '' },
      kind,
      mode: 'set',
      ...more,
    };
    return cells.map(createCellReader(mapping, locale, {}));
  };
  const fits = (kind: TargetKind, share = NEARLY_ALL): boolean =>
    readAs(kind).filter((reading) => !isFault(reading) || DOUBTS.includes(reading.reason)).length >=
    share * cells.length;
  const texts = cells.map((cell) => shownText(openCell(cell)));
  if (cells.length === 0) return { type: 'string' };
  // A third answer, however rare, makes it a choice.
  if (fits('boolean', 1) && texts.some((text) => /\p{L}/u.test(text))) return { type: 'boolean' };
  if (fits('number') && !texts.some((text) => CODE.test(text))) return { type: 'number' };
  if (fits('date')) return { type: 'date' };

  const answers = choicesAmong(texts);
  const items = choicesAmong(readAs('list').flatMap((reading) => (Array.isArray(reading) ? reading : [])));
  // Boxes that were ticked come in several combinations, while "Yes, often" is always whole.
  const isTicked = (item: string): boolean =>
    new Set(texts.filter((text) => text.includes(item)).map(columnName)).size > 1;
  const isCombined = texts.some((text) => !items?.includes(text) && /[,;|\n]/.test(text));
  if (items && isCombined && (!answers || items.filter(isTicked).length > items.length / 2))
    return { type: 'list', options: items };
  return answers ? { type: 'select', options: answers } : { type: 'string' };
}

/** The commonest first, if the texts are few and repeat. */
function choicesAmong(texts: string[]): string[] | undefined {
  const seen = new Map<string, { text: string; count: number }>();
  for (const text of texts) {
    if (text.length > LONGEST_CHOICE || seen.size > MOST_CHOICES) return undefined;
    const choice = seen.get(columnName(text)) ?? { text: text.replace(/[\s\p{Cc}]+/gu, ' '), count: 0 };
    seen.set(columnName(text), { ...choice, count: choice.count + 1 });
  }
  if (seen.size === 0 || seen.size > Math.min(MOST_CHOICES, texts.length * 0.75)) return undefined;
  return [...seen.values()].sort((a, b) => b.count - a.count).map(({ text }) => text);
}
