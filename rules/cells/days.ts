// What a date cell says by itself, before its column or mapping has a say.
import { type Days, readDay } from './calendar.js';
import { splitTime } from './time.js';

const LONGEST_DATE = 100;
const REMEMBERED_DAYS = 50_000;
const YEAR_FIRST = /^\d{4}/;

/** Day 0 and day 1 of spreadsheets, Delphi and SQL Server. */
const FIRST_DAYS = new Set<string | undefined>(['1899-12-30', '1899-12-31', '1900-01-01']);
/** MySQL's zeros, also with 543 years added, and the empty mask of a form. */
const ZEROS = /^(?:[0_ ]*([-/.])[0_ ]*\1[0_ :]*(?:543)?|-+\/-+\/-+|0{8}|0+年0+月0+日)$/;
const JANUARY = String.raw`(?:0?1|jan(?:uary)?|ม\.?ค\.?|มกราคม)`;
/** Excel shows a 0 as 0 January 1900. */
const DAY_ZERO = new RegExp(
  `^(?:(?:0?0[-/. ]${JANUARY}|${JANUARY}[-/. ]0?0,?)[-/. ](?:1900|2443|00|43)|(?:1900|2443)[-/.年]?0?1[-/.月]?0?0日?)$`,
);

/** A column's million cells hold a few thousand days. */
const knownDays = new Map<string, Days>();

export function splitDate(text: string): ReturnType<typeof splitTime> {
  return text.length > LONGEST_DATE ? undefined : splitTime(text);
}

export function daysOf(date: string | undefined): Days | undefined {
  if (date === undefined) return undefined;
  const known = knownDays.get(date);
  if (known) return known;
  const days = readDay(date);
  if (knownDays.size >= REMEMBERED_DAYS) knownDays.clear();
  if (days) knownDays.set(date, days);
  return days;
}

export function isNoDate(text: string): boolean {
  const { date, utcMinutes } = splitDate(text) ?? {};
  if (date === undefined) return false;
  // East of Greenwich, day 0 begins on the evening before in UTC.
  if (date === '1899-12-29') return utcMinutes !== undefined;
  return ZEROS.test(date) || DAY_ZERO.test(date) || isFirstDay(daysOf(date));
}

/** The order that a cell proves, if it can be read only one way. */
export function provenOrder(text: string): 'dmy' | 'mdy' | 'ymd' | undefined {
  if (YEAR_FIRST.test(text)) return undefined;
  const days = daysOf(splitDate(text)?.date);
  if (!days || days.year === 'unplaced') return undefined;
  if (days.year === 'short_first') return 'ymd';
  if ((days.dmy && days.mdy) || isFirstDay(days)) return undefined;
  return days.dmy ? 'dmy' : 'mdy';
}

function isFirstDay(days: Days | undefined): boolean {
  return FIRST_DAYS.has(days?.dmy ?? days?.mdy);
}
