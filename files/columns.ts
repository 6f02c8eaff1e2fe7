import { cellText, type Row } from '../rules/table.js';
import { ErrorLog, hasMark, malformedAgain, padded } from './error-log/read.js';
import type { Format } from './format.js';

/** A row taken as the header, and how the rows below it fit under it. */
export interface Columns {
  header: string[];
  isLog: boolean;
  /** Gives nothing for a log's row whose own cells were all cleared. */
  shape: (row: Row) => Row | undefined;
}

/** An error log loses here all that was added to it, and is the table that it was made from. */
export function readHeader(headerRow: Row, format: Format): Columns {
  const names = headerRow.cells.map(cellText);
  const log = ErrorLog.under(names);

  const shape = (given: Row): Row | undefined => {
    // A workbook leaves out the blank cells at the end of a row.
    const isShort = format === 'xlsx' && given.cells.length < names.length;
    const row = isShort ? { ...given, cells: padded(given.cells, names.length) } : given;
    if (log) return log.restore(row);
    // Someone may have deleted the log's columns and left a shifted row as it was.
    return hasMark(row.cells.at(-1)) ? { ...row, cells: malformedAgain(row.cells, names.length) } : row;
  };
  return { header: log?.header ?? names, isLog: log !== undefined, shape };
}
