import { Fault } from '../../vocabulary/faults.js';
import type { Value } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { cleanText } from '../text.js';

/** Cleaned text, or a workbook's number. */
export type PlainCell = string | number;

/** Reads a cell that is not empty. Undefined if it holds nothing for the target. */
export type CellReader = (cell: PlainCell) => Value | undefined | Fault;

/** A value to write, null to clear the target, or undefined to leave it alone. */
export type Reading = Value | null | undefined | Fault;

export const DAMAGED_NUMBER = new Fault('damaged_number');

const EXPONENT_FORM = /^[+-]?\d+(?:[.,]\d+)?E(?:\+\d+|-\d{2,3})$/i;
/** How Shopify and others keep a spreadsheet from taking an id for a number. */
const GUARDED_DIGITS = /^'\p{Nd}+$/u;

export function openText(typed: string): string {
  return plainText(typed);
}

export function plainText(typed: string): string {
  const text = cleanText(typed);
  return text[0] === "'" && GUARDED_DIGITS.test(text) ? text.slice(1) : text;
}

export function openCell(cell: Cell): Cell {
  return typeof cell === 'string' ? openText(cell) : cell;
}

/** Whether Excel has kept all of a number's digits. */
export function isExact(number: number): boolean {
  return Math.abs(number) < 1e15;
}

/** The text of a phone, key or text cell, where every digit counts. */
export function exactText(cell: PlainCell): string | Fault {
  if (typeof cell === 'string') return EXPONENT_FORM.test(cell) ? DAMAGED_NUMBER : cell;
  return isExact(cell) ? shownText(cell) : DAMAGED_NUMBER;
}

const AS_EXCEL_SHOWS = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });

export function shownText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'object') return cleanText(cell.shown);
  return Number.isSafeInteger(cell) ? String(cell) : AS_EXCEL_SHOWS.format(cell);
}
