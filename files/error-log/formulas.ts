import type { Cell } from '../../rules/table.js';

// Text such as '=1 gets a second apostrophe, so that taking one off always gives the original.
const FORMULA = /^'*[=+\-@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

/** For csv-stringify. Some spreadsheets also split at a semicolon or tab outside quotes, which could start a cell with a formula. */
export const FOR_SPREADSHEETS = { quoted_match: /[\r\n;\t]/, record_delimiter: '\r\n' };

/** Keeps a spreadsheet from running the text. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: Cell): Cell {
  return typeof cell === 'string' && cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
