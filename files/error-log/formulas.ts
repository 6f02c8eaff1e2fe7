import type { Cell } from '../../rules/table.js';

// Text that only looks escaped is escaped too, so that unescaping is exact.
const FORMULA = /^'*[=+\-@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

/** For csv-stringify. Some spreadsheets also split at a semicolon or tab outside quotes, which could bare a formula. */
export const FOR_SPREADSHEETS = { quoted_match: /[\r\n;\t]/, record_delimiter: '\r\n' };

/** Keeps a spreadsheet from running the text. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: Cell): Cell {
  return typeof cell === 'string' && cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
