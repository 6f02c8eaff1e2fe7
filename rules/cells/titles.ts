// The titles before a name, which has no look-alikes left in it.
import { cleanText } from '../text.js';

/** A word begins with a consonant that is not silent, or a vowel written before one: คุณากร is not คุณ and ากร. */
const WORD_START = '[เ-ไ][ก-ฮ]|[ก-ฮ](?![ิุ]?์)[ก-๎]|[A-Za-z]';
const ABBREVIATION = String.raw`[ก-ฮ]{1,3}\.`;
const END = String.raw`(?:\.|\s|$)`;

const THAI_WORDS = 'ว่าที่ ?ร้อย(?:ตรี|โท|เอก)(?:หญิง)?|ว่าที่|นายแพทย์|แพทย์หญิง|คุณหญิง|นางสาว|เด็กชาย|เด็กหญิง|นาย|นส';
/** These also begin names, such as นางนวล and คุณวุฒิ. */
const DOUBTFUL_WORDS = 'นาง|คุณ';

/** The first that fits is taken. */
const TITLES = [
  `(?:${THAI_WORDS}|${DOUBTFUL_WORDS})${END}`,
  `(?:${THAI_WORDS})(?=${WORD_START}|${ABBREVIATION})`,
  // The commonest often lose a dot.
  String.raw`(?:น\.ส|ด\.[ชญ])(?=${WORD_START})|(?:น ส|ด [ชญ]|น\. ส|ด\. [ชญ])\.`,
  String.raw`(?:${ABBREVIATION}){1,5}(?:[ก-ฮ](?=\s))?`,
  // A woman's rank, as in ร.ต.หญิง, unless หญิง is the only first name left.
  String.raw`(?<=\.[ตทอ]\.\s?)หญิง(?=\s+\S+\s|${WORD_START})`,
  String.raw`(?:mrs?|ms|miss|dr|(?:(?:assoc|asst)\.? ?)?prof)[.\s]`,
].join('|');
/** Only a doctorate may come before one: นาย คุณวุฒิ has had his title. */
const DOUBTFUL_TITLE = String.raw`(?:^คุณ|(?<=^|ดร\.\s?)นาง)(?=${WORD_START})`;

const SURE_TITLES = new RegExp(String.raw`^(?:(?:${TITLES})\s*){1,9}`, 'i');
const ALL_TITLES = new RegExp(String.raw`^(?:(?:${TITLES}|${DOUBTFUL_TITLE})\s*){1,9}`, 'i');

export function startsWithTitle(name: string): boolean {
  return ALL_TITLES.test(name);
}

export function withoutTitles(name: string, mostHaveTitles: boolean): string {
  const titles = (mostHaveTitles ? ALL_TITLES : SURE_TITLES).exec(name);
  return titles ? cleanText(name.slice(titles[0].length)) : name;
}
