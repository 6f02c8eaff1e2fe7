import type { Cell, Row } from '../rules/table.js';
import { columnName, isBlank } from '../rules/text.js';
import { REASONS } from '../vocabulary/faults.js';
import { EXTRA_CELL, LOG_COLUMNS, readNotes, unescapeFormula } from './error-log/marks.js';
import type { Format } from './format.js';

const REASON_CODES = new Set<Cell>(REASONS);

/** A row taken as the header, and how the rows below it fit under it. */
export interface Columns {
  header: string[];
  /** Gives nothing for a log's row whose own cells were all cleared. */
  shape: (row: Row) => Row | undefined;
}

/** An error log loses here all that was added to it, and is the table that it was made from. */
export function columnsOf(headerRow: Row, format: Format): Columns {
  const names = headerRow.cells.map(String);
  const comparable = names.map(columnName);
  const logIndexes = LOG_COLUMNS.map((name) => comparable.lastIndexOf(columnName(name)));
  const isLog = !logIndexes.includes(-1);
  const header = isLog ? ownCells(names, logIndexes).map(String) : names;

  const shape = (row: Row): Row | undefined => {
    // A workbook leaves out the blank cells at the end of a row.
    const cells = format === 'xlsx' ? padded(row.cells, names.length) : row.cells;
    if (isLog) return fromLog({ number: row.number, cells }, logIndexes, header.length);
    // Someone may have deleted the log's three columns and left a shifted row as it was.
    if (hasExtraCells(cells.at(-1)))
      return { number: row.number, cells: withExtraCells(cells, header.length) };
    return cells === row.cells ? row : { number: row.number, cells };
  };
  return { header, shape };
}

function padded(cells: Cell[], width: number): Cell[] {
  return cells.length >= width ? cells : Array.from({ length: width }, (_, index) => cells[index] ?? '');
}

function ownCells(cells: Cell[], logIndexes: number[]): Cell[] {
  return cells.filter((_, index) => !logIndexes.includes(index)).map(unescapeFormula);
}

function fromLog(row: Row, logIndexes: number[], width: number): Row | undefined {
  const [number = '', reason = '', message = ''] = logIndexes.map((index) => row.cells[index]);
  const cells = ownCells(row.cells, logIndexes);
  if (cells.every(isBlank)) return undefined;
  // A separator was deleted in a text editor, so the log's own cells have slid under the file's columns.
  const hasSlid = !REASON_CODES.has(reason) && (REASON_CODES.has(number) || cells.some(isReasonAfterNumber));
  const logMessage = String(message);
  const isShifted = hasSlid || cells.some(hasExtraCells);
  return {
    number: row.number,
    cells: isShifted ? withExtraCells(cells, width) : asNoted(cells, logMessage, width),
    logMessage,
  };
}

/** Restores what CSV could not hold: where the row ended, and which cells were a workbook's numbers. */
function asNoted(cells: Cell[], message: string, width: number): Cell[] {
  const { length, numbers } = readNotes(message);
  while (cells.length > length && cells.length <= width && cells.at(-1) === '') cells.pop();
  return numbers.length === 0
    ? cells
    : cells.map((cell) => (numbers.includes(String(cell)) ? Number(cell) : cell));
}

function isReasonAfterNumber(cell: Cell, index: number, cells: Cell[]): boolean {
  return REASON_CODES.has(cell) && Number(cells[index - 1]) > 0;
}

function hasExtraCells(cell: Cell | undefined): boolean {
  return typeof cell === 'string' && cell.includes(EXTRA_CELL);
}

/** Makes the row malformed again. The mark stays in the surplus, which is thus never blank. */
function withExtraCells(cells: Cell[], width: number): Cell[] {
  if (cells.length > width) return [...cells, EXTRA_CELL];
  const fitted = padded(cells, width);
  const last = String(fitted.at(-1));
  const at = last.indexOf(EXTRA_CELL);
  return at < 0
    ? [...fitted, EXTRA_CELL]
    : [...fitted.slice(0, -1), last.slice(0, at).trim(), last.slice(at)];
}
