// How people spell numbers.
import type { CountryCode } from 'libphonenumber-js';
import { toAscii } from './ascii.js';

export type Mark = '.' | ',';
/** The number in JavaScript's spelling, under each decimal mark that the cell allows. */
type Readings = Record<Mark, string | undefined>;

const LONGEST_NUMBER = 100;

// The commonest spellings skip the parser. Both stay within 15 digits, and leave out the doubtful 1.234.
export const PLAIN = /^-?\d{1,13}(?:\.\d\d?)?$/;
export const COMMA_GROUPED = /^[฿$]?[1-9]\d{0,2}(?:,\d{3}){0,3}(?:\.\d\d?)?$/;
const CURRENCY = String.raw`(?:(?:US|NT|HK|AU|[SAR])?\$|\p{Sc}|บาท|บ\.|円|元|baht|yen|THB|JPY|TWD|NTD|USD|EUR|GBP|SGD|CNY)`;
const AMOUNT = new RegExp(
  `^(?<before>[-+( ]*)(?<unit>${CURRENCY})?(?<between>[-+( ]*)` +
    String.raw`(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:E(?<exponent>[-+]?\d+)|(?<noFraction>\.-?|,-))?` +
    String.raw`(?<closed> *\))? *(?<unitAfter>${CURRENCY})?(?<closedAfter> *\))?$`,
  'iu',
);
/** By sign and brackets, in their order. Accountants put a negative amount in brackets. */
const SIGNS = new Map([
  ['', ''],
  ['+', ''],
  ['-', '-'],
  ['()', '-'],
]);
const SPELLINGS = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/,
};

const PLUS = /[+＋]/;
const LEADING_PLUS = new RegExp(String.raw`^'?${CURRENCY}? *\+ *${CURRENCY}? *[.,]?\d`, 'iu');
/** An accounting format shows 0 as `฿ -`. */
const DASH = new RegExp(`^${CURRENCY}? *-[- ]*${CURRENCY}?$`, 'iu');

export function countryDecimal(country: CountryCode): Mark {
  const { language } = new Intl.Locale('und', { region: country }).maximize();
  const format = new Intl.NumberFormat(`${language}-${country}`, { numberingSystem: 'latn' });
  return format.format(0.5).includes(',') ? ',' : '.';
}

export function startsWithPlus(text: string): boolean {
  return PLUS.test(text) && text.length <= LONGEST_NUMBER && LEADING_PLUS.test(toAscii(text));
}

export function isDash(text: string): boolean {
  return text.length <= LONGEST_NUMBER && DASH.test(toAscii(text));
}

/** Whether a cell is a number only with the other decimal mark. */
export function goesAgainst(mark: Mark, text: string): boolean {
  if (mark === '.' && (PLAIN.test(text) || COMMA_GROUPED.test(text))) return false;
  const readings = parseAmount(text);
  return readings !== undefined && readings[mark] === undefined && readings[opposite(mark)] !== undefined;
}

export function opposite(mark: Mark): Mark {
  return mark === '.' ? ',' : '.';
}

export function parseAmount(text: string): Readings | undefined {
  const parts = text.length <= LONGEST_NUMBER ? AMOUNT.exec(toAscii(text))?.groups : undefined;
  if (!parts || (parts.unit && parts.unitAfter)) return undefined;
  const { before, between, closed = '', closedAfter = '', digits = '', exponent, noFraction } = parts;
  const sign = SIGNS.get(`${before}${between}${closed}${closedAfter}`.replaceAll(' ', ''));
  if (sign === undefined) return undefined;
  const readWith = (mark: Mark): string | undefined => {
    const match = SPELLINGS[mark].exec(digits);
    // A price such as 1.234,- ends in its decimal mark.
    if (!match || (noFraction && noFraction[0] !== mark)) return undefined;
    const [, grouped = '', , fraction = '0'] = match;
    const whole = grouped.replace(/\D/g, '');
    if (exponent === undefined) return `${sign}${whole}.${fraction}`;
    // Nobody groups thousands before an exponent, so 1.234E+05 has one reading.
    return whole === grouped ? `${sign}${whole}.${fraction}e${exponent}` : undefined;
  };
  return { '.': readWith('.'), ',': readWith(',') };
}
