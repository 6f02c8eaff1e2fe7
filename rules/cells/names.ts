// The parts of a full name.
import { cleanText } from '../text.js';
import { isMarkOrWord } from './no-value.js';
import { withoutTitles } from './titles.js';

type Part = 'firstname' | 'lastname';

const SPACE = /\s/;
const WITH_COMMA = /^([^\s,]+),([^,]+)$/;
const THAI = /[ก-๎]/;

/** Undefined if the name lacks that part, as `มาลี` and `มาลี -` lack a last name. */
export function partOfName(fullName: string, part: Part, mostHaveTitles: boolean): string | undefined {
  const name = withoutTitles(fullName, mostHaveTitles);
  const text = pick(atComma(name, mostHaveTitles) ?? atFirstSpace(name), part);
  return text === undefined || isMarkOrWord(text) ? undefined : text;
}

/** For a name that only seems to have a title. */
export function partAsTyped(fullName: string, part: Part): string | undefined {
  return pick(atFirstSpace(fullName), part);
}

function pick([first, last]: [string, string], part: Part): string | undefined {
  return cleanText(part === 'firstname' ? first : last) || undefined;
}

/** A list that is sorted by surname has `Smith, John`. Thai lists are sorted by the first name. */
function atComma(name: string, mostHaveTitles: boolean): [string, string] | undefined {
  const [, before, after = ''] = WITH_COMMA.exec(name) ?? [];
  if (before === undefined) return undefined;
  const bare = withoutTitles(cleanText(after), mostHaveTitles);
  return THAI.test(before) && bare === cleanText(after) ? [before, after] : [bare, before];
}

function atFirstSpace(name: string): [string, string] {
  const space = name.search(SPACE);
  return space < 0 ? [name, ''] : [name.slice(0, space), name.slice(space)];
}
