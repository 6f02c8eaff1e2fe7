// What a spreadsheet makes of a cell by merely opening and saving it. A stamp cannot be read back, so what loses
// digits or letters is foreseen as the cell goes out, and what only changes its looks is undone as it comes back.

import { BUDDHIST_OFFSET } from '../cells/calendar.js';
import { isExact } from '../cells/cell.js';

const CONTROLS = /[\p{Cc}\ufffe\uffff]/gu;
const BEYOND_CODE_PAGE = /[^ -~\u0e00-\u0e7f]/;
const FORMULA_GUARD = /^'+(?=[=+\-@＝＋－＠])/;
const MAY_BE_VALUE = /^[\d+.$฿-]/;
const ONLY_DIGITS = /^\d+$/;
const NUMBER = /^([$฿]?)([+-]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?)(%?)$/i;
/** Only a person types these. */
const ZERO_OR_PLUS = /^(?:\+|-?0\d)/;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT =
  /^(?:(\d{1,4})[/.-](\d\d?)[/.-](\d{1,4}))?[ T]?(?:(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)? ?([AP]M)?)?$/i;
/** Such as the house number 12/3, which comes back as 12-Mar. */
const TWO_NUMBERS = /^(\d{1,4})[/-](\d{1,4})$/;
const WITH_MONTH = /^(?:(\d\d?)[ -](\D{3,5})|(\D{3,5})[ -](\d\d|\d{4}))$/;
const MONTHS = [
  'jan feb mar apr may jun jul aug sep oct nov dec'.split(' '),
  'ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.'.split(' '),
];
/** Excel's General format writes no more characters, in a CSV too. */
export const GENERAL_WIDTH = 11;
/** Spreadsheets disagree on the numbers of the earliest days, so any such day stands for any other. */
export const FIRST_SAFE_DAY = '1908-01-01';
export const EARLY_DATE = 'early date';
const NONE: string[] = [];

/** Without what no save is sure to keep: padding, line ends, and a CSV's guard against formulas. */
export function asCompared(cell: string): string {
  const text = (BEYOND_CODE_PAGE.test(cell) ? cell.replace(CONTROLS, '') : cell).trim();
  return text[0] === "'" ? text.replace(FORMULA_GUARD, '') : text;
}

/** For a text that goes out. */
export function spellingsAfterSaving(text: string): string[] {
  if (BEYOND_CODE_PAGE.test(text)) return [withoutLostLetters(text)];
  if (!MAY_BE_VALUE.test(text) || (text.length <= GENERAL_WIDTH && ONLY_DIGITS.test(text))) return NONE;
  if (ISO_DAY.test(text)) return text < FIRST_SAFE_DAY ? [EARLY_DATE] : NONE;
  const [, sign = '', digits, unit = ''] = NUMBER.exec(text) ?? [];
  if (digits !== undefined) return roundings(digits).map((number) => sign + numberText(number) + unit);
  const [, one, other] = TWO_NUMBERS.exec(text) ?? [];
  if (one) return [dayAndMonth(Number(one), Number(other))];
  return momentsIn(text);
}

/** For a text that has come back: what it may have been, or been foreseen as. */
export function spellingsBeforeSaving(text: string): string[] {
  const moments = momentsIn(text);
  const spellings = [text, ...moments];
  // LibreOffice completes 12/3 with this year, and 3/99 with the first day.
  for (const [year = 0, month = 0, day = 0] of moments.map((moment) => moment.split('-').map(Number)))
    spellings.push(dayAndMonth(month, day), ...(day === 1 ? [dayAndMonth(month, year)] : []));
  if (text === 'TRUE' || text === 'FALSE')
    spellings.push(text.toLowerCase(), text[0] + text.slice(1).toLowerCase());
  if (ONLY_DIGITS.test(text) && !ZERO_OR_PLUS.test(text))
    for (let length = text.length + 1; length <= GENERAL_WIDTH; length++)
      spellings.push(text.padStart(length, '0'));
  if (text.includes('?')) spellings.push(withoutLostLetters(text));
  // Some countries' spreadsheets write a decimal comma.
  for (const variant of [text, text.replace(',', '.')]) {
    const [, sign = '', digits = '', unit = ''] = NUMBER.exec(variant) ?? [];
    const isTyped = ZERO_OR_PLUS.test(digits) || /^\d{16,}$/.test(digits);
    if (digits && !isTyped) spellings.push(sign + numberText(Number(digits.replaceAll(',', ''))) + unit);
  }
  const [, day, nameAfter, nameBefore, year] = WITH_MONTH.exec(text.toLowerCase()) ?? [];
  const month = Math.max(...MONTHS.map((names) => names.indexOf(nameAfter ?? nameBefore ?? ''))) + 1;
  if (month > 0) spellings.push(dayAndMonth(month, Number(day ?? year)));
  return spellings;
}

/** Whether a workbook's reader gives such a text for a date, a time or a boolean too. */
export function mayBeTyped(text: string): boolean {
  return /^(?:TRUE$|FALSE$|\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d$)/.test(text);
}

/** A CSV in Windows' Thai code page has question marks for an emoji. */
function withoutLostLetters(text: string): string {
  return `?${text.replace(/[^ ->@-~\u0e00-\u0e7f]/g, '')}`;
}

/** Past 15 digits with an exponent, which an id that someone has edited never has. */
export function numberText(number: number): string {
  return isExact(number) ? String(number) : number.toExponential();
}

function roundings(digits: string): number[] {
  const number = Number(digits.replaceAll(',', ''));
  if (digits.length <= GENERAL_WIDTH || !Number.isFinite(number)) return [number];
  const size = Math.abs(number);
  const decimals = Math.max(0, GENERAL_WIDTH - 1 - String(Math.trunc(size)).length);
  const shown = size >= 1e11 || size < 1e-4 ? number.toPrecision(6) : number.toFixed(decimals);
  // Excel cuts a 16th digit off, where others round it.
  const cut = /^\d{16,}$/.test(digits) ? digits.slice(0, 15).padEnd(digits.length, '0') : number;
  return [...new Set([number, number.toPrecision(15), shown, cut].map(Number))];
}

function dayAndMonth(one: number, other: number): string {
  return `date ${[one % 100, other % 100].sort()}`;
}

/** As ISO text to the minute, in every order, era and century that the text allows. */
function momentsIn(text: string): string[] {
  const [, first, middle = '', last = '', hours, minutes, half] = MOMENT.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = hours === undefined ? '' : ` ${hour}:${minutes}`;
  if (first === undefined) return time ? [time] : NONE;
  const orders =
    first.length === 4
      ? [[first, middle, last]]
      : [
          [last, middle, first],
          [last, first, middle],
        ];
  return orders.flatMap(([year = '', month = '', day = '']) =>
    yearsOf(year).map(
      (full) => `${full}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${time === ' 0:00' ? '' : time}`,
    ),
  );
}

function yearsOf(text: string): number[] {
  const year = Number(text);
  if (text.length > 2) return [year > 2400 ? year - BUDDHIST_OFFSET : year];
  return [1900, 2000, 2400 - BUDDHIST_OFFSET, 2500 - BUDDHIST_OFFSET].map((century) => century + year);
}
