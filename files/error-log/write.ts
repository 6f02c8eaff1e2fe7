import { stringify } from 'csv-stringify/sync';
import type { Cell, Row } from '../../rules/table.js';
import type { Fault } from '../../vocabulary/faults.js';
import { EXTRA_CELL, escapeFormula, LOG_COLUMNS, numbersNote, shortRowNote } from './marks.js';

/** Larger slices are slower: their many short strings outlive a garbage collection. */
const ROWS_AT_ONCE = 100;

/** The log's first line, with its byte order mark. */
export function errorLogHeader(header: string[]): string {
  return `\uFEFF${toLines([[...header.map(toText), ...LOG_COLUMNS]]).join('')}`;
}

/** One finished line for each skipped row, every one as wide as the log's header. */
export function errorLogLines(header: string[], skipped: Iterable<{ row: Row; fault: Fault }>): string[] {
  const lines: string[] = [];
  const records: string[][] = [];
  for (const { row, fault } of skipped) {
    if (records.push(toRecord(header, row, fault)) === ROWS_AT_ONCE)
      lines.push(...toLines(records.splice(0)));
  }
  if (records.length > 0) lines.push(...toLines(records));
  return lines;
}

function toRecord(header: string[], { number, cells }: Row, fault: Fault): string[] {
  const width = header.length;
  const record = header.map((_, index) => toText(cells[index] ?? ''));
  if (cells.length > width) record[width - 1] = toText(withSurplus(cells.slice(width - 1), fault));
  const message = fault.message + shortRowNote(cells.length, width) + numbersNote(cells);
  record.push(String(number), fault.reason, toText(message));
  return record;
}

function withSurplus([last = '', ...surplus]: Cell[], fault: Fault): Cell {
  // In any other row, they are the blanks after a separator that ends every row.
  if (fault.reason !== 'malformed_row') return last;
  const marked = surplus.map((cell) =>
    String(cell).startsWith(EXTRA_CELL) ? cell : `${EXTRA_CELL} ${cell}`.trim(),
  );
  return [last, ...marked].join(' ');
}

function toText(cell: Cell): string {
  const text = String(cell);
  return escapeFormula((text.includes('\0') ? text.replaceAll('\0', '') : text).trim());
}

/** No cell holds a NUL, so one call can write all the lines and a NUL can part them. */
function toLines(records: string[][]): string[] {
  // Some spreadsheets also split at a semicolon or tab outside quotes, which could bare a formula.
  const text = stringify(records, { record_delimiter: '\0', eof: false, quoted_match: /[\r\n;\t]/ });
  return text.split('\0').map((line) => `${line}\r\n`);
}
