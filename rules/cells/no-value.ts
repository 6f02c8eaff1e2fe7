// What people and programs write where they have no value.
import { isNoDate } from './days.js';

const MARK = /^(?:[Nn](?:\/[Aa]|\.[Aa]\.?)|NULL|null|undefined|NaN|\\N|[-‐-―−ー－ｰ][-‐-―−ー－ｰ\s]*)$/;
const WORD = /^(?:ไม่\u200b?(?:มี|ระบุ|ทราบ)|none|unknown|なし|無)$/i;
const LONGEST_WORD = 8;
const UNKNOWN = /^(?:ไม่\u200b?ทราบ|unknown)$/i;
/** Outside a date column, `00000000` and `00-00-00` may be codes. */
const PLAINLY_A_DATE = /^[/_][/_ :]+$|^(?:\d\d?[-/. ].{1,9}[-/. ])?(?:0000|1899|1900|244[23])(?!\d)/;

/** Blank in any column. */
export function isMark(text: string): boolean {
  // Most text begins with a letter that no mark begins with.
  const first = text.charAt(0);
  if ((first >= 'A' && first <= 'Z' && first !== 'N') || (first >= 'ก' && first <= 'ไ')) return false;
  return MARK.test(text) || (PLAINLY_A_DATE.test(text) && isNoDate(text));
}

/** Blank only where it cannot be the value itself. */
export function isMarkOrWord(text: string): boolean {
  return (text.length <= LONGEST_WORD && WORD.test(text)) || isMark(text);
}

/** Whoever wrote it did not know the value, which says nothing against the stored one. */
export function isUnknown(text: string): boolean {
  return UNKNOWN.test(text);
}
