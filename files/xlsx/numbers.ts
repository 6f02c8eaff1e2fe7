import { format } from 'numfmt';
import type { Cell } from '../../rules/table.js';
import type { NumberStyle } from './number-styles.js';

const EXCEL_DIGITS = 15;
const SECONDS_A_DAY = 86_400;
const DAYS_1900_TO_1904 = 1462;
const DAYS_1900_TO_1970 = 25_569;
/** 1 January 1908. Below it lie all the years that anyone types, the Buddhist ones too. */
const FIRST_DAY = 2923;
const LAST_DAY = 2_958_465;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d:\d\d)?(?:\.\d+)?Z?$/;

export function numberCell(stored: number, style: NumberStyle, is1904: boolean): Cell {
  const isExact = Number.isInteger(stored) && Math.abs(stored) < 10 ** EXCEL_DIGITS;
  const value = isExact ? stored : Number(stored.toPrecision(EXCEL_DIGITS));
  if (style.kind === 'number') return value;
  if (style.kind === 'padded') return isExact && stored >= 0 ? show(style.pattern, stored) : value;
  if (style.kind === 'worded') {
    // Past 15 digits Excel has rounded it, which only a plain number can show.
    const shown = Math.abs(value) < 10 ** EXCEL_DIGITS ? show(style.pattern, value) : '';
    return shown === '' || shown === String(value) ? value : { format: 'number', value, shown };
  }
  // Out of this range, Excel shows no date either.
  return stored >= 0 && stored < LAST_DAY + 1 ? momentCell(stored, style, is1904) : value;
}

/** Strict workbooks write a date as text. */
export function isoDateCell(text: string, style: NumberStyle): Cell {
  const [, day, time] = ISO_DATE.exec(text) ?? [];
  if (!day) return time ?? text;
  const value = time && time !== '00:00:00' ? `${day} ${time}` : day;
  const days = Date.parse(day) / 1000 / SECONDS_A_DAY + DAYS_1900_TO_1970;
  if (days < FIRST_DAY)
    return time && style.kind === 'time' ? time : { format: 'early_date', value: day, shown: value };
  return style.kind === 'partial_date'
    ? { format: 'partial_date', value, shown: show(style.pattern, days) }
    : dateCell(value);
}

function momentCell(stored: number, style: NumberStyle, is1904: boolean): Cell {
  if (style.kind === 'duration') return format('[hh]:mm:ss', stored);
  const seconds = Math.round(stored * SECONDS_A_DAY);
  if (stored < 1 && (style.kind === 'time' || seconds > 0)) return format('hh:mm:ss', stored);
  const days = seconds / SECONDS_A_DAY + (is1904 ? DAYS_1900_TO_1904 : 0);
  const value = format(Number.isInteger(days) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss', days);
  const shown = style.kind === 'partial_date' ? show(style.pattern, days) : value;
  if (stored < FIRST_DAY) return { format: 'early_date', value: value.slice(0, 10), shown };
  return style.kind === 'partial_date' ? { format: 'partial_date', value, shown } : dateCell(value);
}

function dateCell(value: string): Cell {
  return Number(value.slice(8, 10)) <= 12 ? { format: 'date', value, shown: value } : value;
}

function show(pattern: string, value: number): string {
  return format(pattern, value, { nbsp: false, throws: false }).trim();
}
