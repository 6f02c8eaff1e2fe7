// What the error log adds to a row, each beside the way to take it off again.
import type { Cell } from '../../rules/table.js';

export const LOG_COLUMNS = ['import_row', 'import_reason', 'import_message'];

/** Stands before each surplus cell that is joined onto the last column. ASCII, to survive any re-saving. */
export const EXTRA_CELL = '[extra cell]';

// Text that only looks escaped is escaped too, so that unescaping is exact.
const FORMULA = /^'*[=+\-@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: Cell): Cell {
  return typeof cell === 'string' && cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Padding turns missing cells into blank ones, which would clear values in replace mode. */
export function shortRowNote(length: number, width: number): string {
  return length < width ? ` (The row ended after column ${length}.)` : '';
}

/** As text, a workbook's 1.234 could be read as a thousand and more, and an id that Excel rounded as exact. */
export function numbersNote(cells: Cell[]): string {
  const numbers = cells.filter(
    (cell) => typeof cell === 'number' && (!Number.isInteger(cell) || Math.abs(cell) >= 1e15),
  );
  return numbers.length > 0 ? ` (Number cells: ${numbers.join(' ')})` : '';
}

const NOTES = /(?: \(The row ended after column (\d+)\.\))?(?: \(Number cells: ([-+\de. ]+)\))?$/;

export function readNotes(message: string): { length: number; numbers: string[] } {
  const [, length, numbers] = (message.endsWith(')') && NOTES.exec(message)) || [];
  return { length: length ? Number(length) : Infinity, numbers: numbers?.split(' ') ?? [] };
}
