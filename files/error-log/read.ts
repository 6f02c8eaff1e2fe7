import { type Cell, cellText, type Row } from '../../rules/table.js';
import { columnName, isBlank } from '../../rules/text.js';
import { REASONS } from '../../vocabulary/faults.js';
import { MALFORMED_MARK } from '../../vocabulary/log.js';
import { LABELS } from '../../words/labels/index.js';
import { FORMAT_1_MARK, readFormat1Notes } from './format-1.js';
import { unescapeFormula } from './formulas.js';
import { findLogColumns } from './headings.js';
import { asNoted, NotesFormat } from './notes.js';

/** As codes, or as a download words them. */
const REASON_CODES = new Set<Cell>([
  ...REASONS,
  ...Object.values(LABELS).flatMap(({ reasons }) => Object.values(reasons).map(([what]) => what)),
]);

const NOTES_START = /^o=[0-9a-f]{12},\d/;

/** An error log, seen as the table that it was made from. */
export class ErrorLog {
  readonly header: string[];
  private readonly notes: NotesFormat;
  private readonly names: string[];

  /** `added` holds the index of each of LOG_COLUMNS, or -1. */
  private constructor(
    names: string[],
    private readonly added: number[],
  ) {
    this.header = this.ownCells(names).map(cellText);
    this.notes = new NotesFormat(this.header);
    this.names = this.header.map(columnName);
  }

  /** Undefined if the header is not a log's. It need not have all four columns, as people delete some. */
  static under(names: string[]): ErrorLog | undefined {
    const added = findLogColumns(names);
    const [row = -1, reason = -1, , notes = -1] = added;
    return notes >= 0 || (row >= 0 && reason >= 0) ? new ErrorLog(names, added) : undefined;
  }

  /** A row's cells in the file's own columns, and what the log says of it. */
  split(cells: Cell[]): { own: Cell[]; row: Cell; reason: Cell; message: string; notes: string } {
    const [row = '', reason = '', said = '', noted = ''] = this.added.map((index) => cells[index]);
    const [own, message] = [this.ownCells(cells), cellText(said)];
    // Every row has notes, except in the first format, which keeps them in the message.
    const notes = cellText(noted) || this.notes.write(readFormat1Notes(message, this.names, own));
    return { own, row, reason, message, notes };
  }

  /** Gives nothing for a row whose own cells were all cleared. */
  restore(logRow: Row): Row | undefined {
    const { own, row, reason, message, notes } = this.split(logRow.cells);
    if (own.every(isBlank)) return undefined;
    const width = this.header.length;
    const restored = asNoted({ ...logRow, cells: own }, this.notes.read(notes), width);
    // A separator was deleted in a text editor, so the log's own cells have slid under the file's columns.
    const hasSlid =
      !REASON_CODES.has(reason) &&
      (REASON_CODES.has(row) || own.some(isReasonAfterNumber) || [...own, message].some(isNotes));
    return hasSlid || own.some(hasMark) ? { ...restored, cells: malformedAgain(own, width) } : restored;
  }

  private ownCells(cells: Cell[]): Cell[] {
    return cells.filter((_, index) => !this.added.includes(index)).map(unescapeFormula);
  }
}

function isNotes(cell: Cell): boolean {
  return NOTES_START.test(cellText(cell));
}

function isReasonAfterNumber(cell: Cell, index: number, cells: Cell[]): boolean {
  return REASON_CODES.has(cell) && Number(cells[index - 1]) > 0;
}

export function hasMark(cell: Cell | undefined): boolean {
  return (
    typeof cell === 'string' &&
    cell.includes('[') &&
    (cell.includes(MALFORMED_MARK) || cell.includes(FORMAT_1_MARK))
  );
}

export function padded(cells: Cell[], width: number): Cell[] {
  return cells.length >= width ? cells : Array.from({ length: width }, (_, index) => cells[index] ?? '');
}

/** Makes a marked row longer than the header again, so that it is skipped. The surplus cell begins with the mark. */
export function malformedAgain(cells: Cell[], width: number): Cell[] {
  if (cells.length > width) return [...cells, MALFORMED_MARK];
  const fitted = padded(cells, width);
  const last = cellText(fitted.at(-1) ?? '').replaceAll(FORMAT_1_MARK, MALFORMED_MARK);
  const at = last.indexOf(MALFORMED_MARK);
  return at < 0
    ? [...fitted, MALFORMED_MARK]
    : [...fitted.slice(0, -1), last.slice(0, at).trim(), last.slice(at)];
}
