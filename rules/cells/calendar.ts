export type Era = 'buddhist' | 'gregorian';

/** The day that a cell names if the day comes first and if the month does: the same, if it is no question. */
export interface Days {
  /** As `2024-03-15`, or as `67-03-15` unless the year is `full`. */
  dmy: string | undefined;
  mdy: string | undefined;
  /** `short` as in 15/03/38 and 15 Mar 24, `short_first` as in 38/03/15, `unplaced` as in 15/03/24. */
  year: 'full' | 'short' | 'short_first' | 'unplaced';
  /** The one that the cell itself names. */
  era?: Era;
}

/** Without their dots, which people put in and leave out freely. */
const MONTH_NAMES = [
  'january jan มกราคม มกรา มค',
  'february feb กุมภาพันธ์ กุมภา กพ',
  'march mar มีนาคม มีนา มีค',
  'april apr เมษายน เมษา เมย',
  'may พฤษภาคม พฤษภา พค',
  'june jun มิถุนายน มิถุนา มิย',
  'july jul กรกฎาคม กรกฏาคม กรกฎา กค',
  'august aug สิงหาคม สิงหา สค',
  'september sept sep กันยายน กันยา กย',
  'october oct ตุลาคม ตุลา ตค',
  'november nov พฤศจิกายน พฤศจิกา พย',
  'december dec ธันวาคม ธันวา ธค',
];
const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, index + 1] as const)),
);
const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
export const BUDDHIST_OFFSET = 543;
/** The year before each era's first. */
const ERAS: Record<string, number> = { 令和: 2018, 平成: 1988, 昭和: 1925, 民國: 1911 };

const ENGLISH_WEEKDAY = '(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?';
const THAI_WEEKDAY = String.raw`(?:วัน)?(?:จันทร์|อังคาร|พุธ|พฤหัส(?:บดี)?|ศุกร์|เสาร์|อาทิตย์)|(?:จ|อา?|พฤ?|ศ|ส)\.(?= ?\d)`;
const WEEKDAY = new RegExp(
  String.raw`^(?:${ENGLISH_WEEKDAY}\b\.?|${THAI_WEEKDAY}),? ?|,? \(?${ENGLISH_WEEKDAY}\)?$| ?(?:\([日月火水木金土一二三四五六]\)|.曜日|星期.)$`,
);
const FILLER = /^(?:วัน)?ที่ ?|^the |(?<=\d)(?:st|nd|rd|th)\b(?: of)?|เดือน|ปี/g;
const BUDDHIST_ERA = /พ\.? ?ศ\.?(?= ?\d|$)|\bb\.?e\b\.?/;
const COMMON_ERA = /ค\.? ?ศ\.?(?= ?\d|$)|\b(?:a\.?d|c\.?e)\b\.?/;

const NUMERIC = /^(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})$/;
/** Read as day, month and year, these digits would have a month 19, 20 or 25. */
const COMPACT = /^(1[89]\d\d|2\d{3})(\d\d)(\d\d)$/;
const MONTH_INSIDE = /^(\d{1,4})[-/., ]*(\p{L}[\p{L}\p{M}. ]*)[-/,]? *'?(\d{1,4})$/u;
const MONTH_FIRST = /^([a-z]+)[-/. ]*(\d\d?)[-/., ]+'?(\d{2,4})$/;
const EAST_ASIAN = /^(令和|平成|昭和|民國)? ?(\d{1,4}|元) ?年 ?(\d\d?) ?月 ?(\d\d?) ?日$/;

/** Takes a date without its time, in lower case with single spaces. */
export function readDay(text: string): Days | undefined {
  if (NUMERIC.test(text)) return readBare(text);
  const buddhist = BUDDHIST_ERA.test(text);
  const common = COMMON_ERA.test(text);
  const year = Number(/\d{4}/.exec(text)?.[0]);
  if ((buddhist && (year < 2400 || year > 2699)) || (common && year >= 2400)) return undefined;
  const bare = text.replace(BUDDHIST_ERA, ' ').replace(COMMON_ERA, ' ').replace(WEEKDAY, '');
  const days = readBare(bare.replace(FILLER, '').replace(/ +/g, ' ').trim());
  return days && (buddhist || common) ? { ...days, era: buddhist ? 'buddhist' : 'gregorian' } : days;
}

function readBare(text: string): Days | undefined {
  const numeric = NUMERIC.exec(text);
  if (numeric) return readNumeric(numeric[1] ?? '', numeric[3] ?? '', numeric[4] ?? '');
  const compact = COMPACT.exec(text);
  if (compact) return oneDay(compact[1] ?? '', Number(compact[2]), compact[3] ?? '');
  const inside = MONTH_INSIDE.exec(text);
  if (inside) {
    const [, first = '', name = '', last = ''] = inside;
    return isYear(first) ? oneDay(first, monthOf(name), last) : oneDay(last, monthOf(name), first);
  }
  const monthFirst = MONTH_FIRST.exec(text);
  if (monthFirst) {
    const [, name = '', day = '', year = ''] = monthFirst;
    return oneDay(year, monthOf(name), day);
  }
  const [, era, year = '', month, day = ''] = EAST_ASIAN.exec(text) ?? [];
  const eraYear = year === '元' ? 1 : Number(year);
  return oneDay(era ? String((ERAS[era] ?? 0) + eraYear) : year, Number(month), day);
}

function readNumeric(first: string, second: string, third: string): Days | undefined {
  const yearFirst = oneDay(first, Number(second), third);
  if (isYear(first)) return yearFirst?.year === 'short' ? { ...yearFirst, year: 'short_first' } : yearFirst;
  const dmy = isoOf(third, Number(second), first);
  const mdy = isoOf(third, Number(first), second);
  if (!dmy && !mdy && !yearFirst) return undefined;
  return {
    dmy,
    mdy,
    year: third.length > 2 ? 'full' : isYear(third) || third === '00' ? 'short' : 'unplaced',
  };
}

function isYear(digits: string): boolean {
  return digits.length > 2 || Number(digits) > 31;
}

function monthOf(name: string): number {
  return MONTHS.get(name.replace(/[. ]/g, '')) ?? 0;
}

function oneDay(year: string, month: number, day: string): Days | undefined {
  const iso = isoOf(year, month, day);
  return iso === undefined ? undefined : { dmy: iso, mdy: iso, year: year.length === 2 ? 'short' : 'full' };
}

function isoOf(yearText: string, month: number, dayText: string): string | undefined {
  const day = Number(dayText);
  if (dayText.length > 2) return undefined;
  const monthAndDay = `${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
  if (yearText.length === 2) return exists(2000, month, day) ? `${yearText}-${monthAndDay}` : undefined;
  const typed = Number(yearText);
  if (!(typed >= 1000) || isMisconverted(typed)) return undefined;
  const year = typed >= 2400 && typed <= 2699 ? typed - BUDDHIST_OFFSET : typed;
  return exists(year, month, day) ? `${year}-${monthAndDay}` : undefined;
}

/** 1481 or 3110 is 2024 after a program has converted it between the eras once too often. */
function isMisconverted(year: number): boolean {
  return [year + BUDDHIST_OFFSET, year - 2 * BUDDHIST_OFFSET].some((meant) => meant >= 1900 && meant < 2100);
}

export function exists(year: number, month: number, day: number): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= (month === 2 && isLeap ? 29 : (MONTH_LENGTHS[month - 1] ?? 0));
}
