// A full name and its title.
import { cleanText } from '../text.js';
import { isMarkOrWord } from './no-value.js';

const THAI_WORDS = 'นางสาว|นาง|นาย|คุณ|เด็กชาย|เด็กหญิง';
const THAI_SHORT = String.raw`น\.? ?ส|ด\.? ?[ชญ]|ดร|นพ|พญ|ทพญ?|ผศ|รศ`;
const GAP = String.raw`[\s\u200b]`;

/** Ended by a dot or a space, so that it cannot be the start of a name. Short ones stack: `ผศ.ดร.`. */
const CLEAR_TITLE = new RegExp(
  String.raw`^(?:(?:${THAI_WORDS})(?:\.|${GAP}|$)|(?:mrs?|ms|miss|dr)[.\s]|(?:น\.ส|ด\.[ชญ])${GAP}|(?:${THAI_SHORT})\.)` +
    String.raw`(?:${GAP}*(?:dr|${THAI_SHORT})\.){0,2}`,
  'i',
);
/** A word begins with a consonant that is not silent, or a vowel written before one: คุณากร is not คุณ and ากร. */
const JOINED_TITLE = new RegExp(
  String.raw`^(?:${THAI_WORDS}|น\.ส|ด\.[ชญ])(?=[เ-ไ]{1,2}[ก-ฮ]|[ก-ฮ](?![ิุ]?์)[ก-๎]|[A-Za-z])`,
);
const SPACE = /\s/;
const WITH_COMMA = /^([^\s,]+),([^,]+)$/;
const THAI = /[ก-๎]/;

export function startsWithTitle(name: string): boolean {
  return CLEAR_TITLE.test(name) || JOINED_TITLE.test(name);
}

/** Undefined if the name lacks that part, as `มาลี` and `มาลี -` lack a last name. */
export function partOfName(
  fullName: string,
  part: 'firstname' | 'lastname',
  mostHaveTitles: boolean,
): string | undefined {
  const name = withoutTitle(fullName, mostHaveTitles);
  const [first, last] = atComma(name, mostHaveTitles) ?? atFirstSpace(name);
  const text = cleanText(part === 'firstname' ? first : last);
  return text === '' || isMarkOrWord(text) ? undefined : text;
}

function withoutTitle(name: string, mostHaveTitles: boolean): string {
  const title = CLEAR_TITLE.exec(name) ?? (mostHaveTitles ? JOINED_TITLE.exec(name) : null);
  return title ? cleanText(name.slice(title[0].length)) : name;
}

/** A list that is sorted by surname has `Smith, John`. Thai lists are sorted by the first name. */
function atComma(name: string, mostHaveTitles: boolean): [string, string] | undefined {
  const [, before, after = ''] = WITH_COMMA.exec(name) ?? [];
  if (before === undefined) return undefined;
  const bare = withoutTitle(cleanText(after), mostHaveTitles);
  return THAI.test(before) && bare === cleanText(after) ? [before, after] : [bare, before];
}

function atFirstSpace(name: string): [string, string] {
  const space = name.search(SPACE);
  return space < 0 ? [name, ''] : [name.slice(0, space), name.slice(space)];
}
