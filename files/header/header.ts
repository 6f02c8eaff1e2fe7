import { isExportHeader } from '../../rules/exported/format.js';
import { cellText, columnLetters, type Row } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { unescapeFormula } from '../error-log/formulas.js';
import { ErrorLog, hasMark, malformedAgain, padded } from '../error-log/read.js';
import type { ReadOptions } from '../options.js';
import { type Parsing, type Shape, type Source, withoutMark } from '../source.js';

/** A row that is taken as the header, and how the rows below it fit under it. */
export interface Header {
  header: string[];
  isLog: boolean;
  /** Gives nothing for a log's row whose own cells were all cleared. */
  shape: Shape;
  parsing: Parsing;
  /** With number 0 if the file has none. An error log's row has more cells than `header`. */
  row: Row;
}

/** An error log loses here all that was added to it, and is the table that it was made from. */
export function headerAt({ format, options }: Source, parsing: Parsing, headerRow: Row): Header {
  const names = headerRow.cells.map(cellText);
  const log = ErrorLog.under(names);

  const isExport = !log && isExportHeader(names);
  const shape: Shape = (read) => {
    const given = isExport ? asExported(read, options) : read;
    // A workbook leaves out the blank cells at the end of a row.
    const isShort = format === 'xlsx' && given.cells.length < names.length;
    const row = isShort ? { ...given, cells: padded(given.cells, names.length) } : given;
    if (log) return log.restore(row);
    // Someone may have deleted the log's columns and left a shifted row as it was.
    return hasMark(row.cells.at(-1)) ? { ...row, cells: malformedAgain(row.cells, names.length) } : row;
  };
  return { header: log?.header ?? names, isLog: log !== undefined, shape, parsing, row: headerRow };
}

/** Whoever edits an export filters it to find the rows, so an edit counts although its row is hidden by then. */
function asExported(row: Row, { hiddenRows }: ReadOptions): Row {
  const shown = row.marks?.hidden && hiddenRows !== 'skip' ? withoutMark(row, 'hidden') : row;
  return { ...shown, cells: shown.cells.map(unescapeFormula) };
}

/** For a file without a header: A, B, C. `wanted` widens it as far as any row reaches. */
export function letterHeader(source: Source, wanted: string[] = []): Header {
  const [parsing] = source.parsings;
  const widths = parsing.sample.map(({ cells }) => cells.length);
  const letters = Array.from({ length: Math.max(0, ...widths) }, (_, index) => columnLetters(index));
  const reach = letters.findLastIndex((letter) => wanted.includes(letter.toLowerCase())) + 1;
  // In a CSV, a row that is wider than most has probably been shifted by a separator inside a value.
  const width = source.format === 'csv' ? Math.max(usualWidth(parsing.sample), reach) : letters.length;
  return headerAt(source, parsing, { number: 0, cells: letters.slice(0, width) });
}

function usualWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells, marks } of rows) {
    // A title, a footer or a row that may be cut off loses a tie.
    const weight = cells.length === 1 || marks?.cutOff ? 0.9 : 1;
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + weight);
  }
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || a - b)[0]?.[0] ?? 0;
}

/** Whether a range that is merged downwards reaches `row` from row `above`, or from higher still. */
export function isMergedFrom(above: number, row: Row): boolean {
  return Object.values(row.marks?.merged ?? {}).some((first) => first <= above);
}

/** Fits the rows below the header under it. `used` are the columns that will be read. */
export function shapeUnder({ format }: Source, header: Header, used: number[]): Shape {
  const { shape, row: headerRow } = header;
  const width = headerRow.cells.length;
  if (format === 'csv') {
    return (row) => shape(row.marks?.cutOff && row.cells.length >= width ? withoutMark(row, 'cutOff') : row);
  }

  const edge = header.isLog ? width : tableEdge(header, Math.max(0, ...used));
  return (row) => {
    const merged = row.marks?.merged;
    // The lower half of a header that is two rows high.
    if (merged && used.every((index) => (merged[index] ?? Infinity) <= headerRow.number)) return undefined;
    if (row.cells.length <= edge) return shape(row);
    const isParted = headerRow.number === 0 || edge < width || isBlank(row.cells[width]);
    if (!isParted) return shape(row);
    const cells = row.cells.slice(0, width);
    return cells.slice(0, edge).every(isBlank) ? undefined : shape({ ...row, cells });
  };
}

/** Notes beside the table may begin in the header's own row. It then ends at the empty column before them. */
function tableEdge({ parsing, row }: Header, lastUsed: number): number {
  const rows = parsing.sample.filter(({ number }) => number >= row.number);
  const isEmpty = (index: number): boolean => rows.every(({ cells }) => isBlank(cells[index]));
  const edge = row.cells.findIndex((name, index) => index > lastUsed && isBlank(name) && isEmpty(index));
  return edge < 0 ? row.cells.length : edge;
}
