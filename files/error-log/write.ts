import { Readable } from 'node:stream';
import { rowMessage, type SkippedRow } from '../../rules/rows/skipped-row.js';
import { LOG_COLUMNS } from '../../vocabulary/log.js';
import type { Language } from '../../words/index.js';
import { LABELS } from '../../words/labels/index.js';
import { escapeFormula, FOR_SPREADSHEETS } from './formulas.js';
import { logHeadings } from './headings.js';

/** The content of an error log, whether it is kept in Postgres or as a file. */
export interface SkippedRows<Row = SkippedRow> {
  /** The file's own columns. */
  header: string[];
  batches: AsyncIterable<Iterable<Row>>;
}

const CHARACTERS_AT_ONCE = 32_768;
const NEEDS_QUOTES = new RegExp(`[",]|${FOR_SPREADSHEETS.quoted_match.source}`);

/** The log as CSV, with a byte order mark. `language` is for the messages that are not worded yet. */
export function writeLog(
  { header, batches }: SkippedRows,
  language: Language = 'en',
  /** Its headings and reasons are in that language too. */
  { forPeople = false } = {},
): Readable {
  const { reasons } = LABELS[language];
  async function* pieces(): AsyncGenerator<string> {
    let text = `\uFEFF${header.map(toField)},${forPeople ? logHeadings(language) : LOG_COLUMNS}\r\n`;
    for await (const rows of batches) {
      for (const row of rows) {
        const message = toField(rowMessage(row, header, language));
        const reason = forPeople ? toField(reasons[row.reason]?.[0] ?? row.reason) : row.reason;
        text += `${row.cells.map(toField)},${row.number},${reason},${message},${toField(row.notes)}\r\n`;
        if (text.length < CHARACTERS_AT_ONCE) continue;
        yield text;
        text = '';
      }
    }
    yield text;
  }
  return Readable.from(pieces(), { objectMode: false });
}

/** Quotes as csv-stringify does, which takes several times as long over a million rows. */
export function toField(cell: string): string {
  const text = escapeFormula((cell.includes('\0') ? cell.replaceAll('\0', '') : cell).trim());
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
