import { stringify } from 'csv-stringify/sync';
import { keyIndexes, originOf } from '../../rules/plan/layout.js';
import { rowMessage } from '../../rules/rows/row-message.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import { reasonOf, type Verdict } from '../../rules/rows/verdict.js';
import { type Cell, cellText, type Row } from '../../rules/table.js';
import { LOG_COLUMNS, MALFORMED_MARK } from '../../vocabulary/log.js';
import type { Language } from '../../words/index.js';
import { escapeFormula, FOR_SPREADSHEETS } from './formulas.js';
import { type Notes, NotesFormat, needsItsType, textMark } from './notes.js';

/** Larger slices are slower: their many short strings outlive a garbage collection. */
const ROWS_AT_ONCE = 100;
const MOST_CELLS_MARKED = 20;

/** The log's first line, with its byte order mark. */
export function errorLogHeader(header: string[]): string {
  return `\uFEFF${toLines([[...header.map(toText), ...LOG_COLUMNS]]).join('')}`;
}

/** Makes the log's lines for one job, every one as wide as the log's header. */
export class ErrorLogWriter {
  private readonly notes: NotesFormat;
  private readonly used: number[];

  constructor(
    private readonly reader: RowReader,
    private readonly language: Language,
  ) {
    const { layout } = reader;
    this.notes = new NotesFormat(layout.header);
    this.used = [...new Set([...keyIndexes(layout), ...layout.mappingIndexes])].filter(
      (column) => column >= 0,
    );
  }

  lines(logged: Iterable<[Row, Verdict]>): string[] {
    const lines: string[] = [];
    const records: string[][] = [];
    for (const [row, verdict] of logged) {
      if (records.push(this.record(row, verdict)) === ROWS_AT_ONCE) lines.push(...toLines(records.splice(0)));
    }
    if (records.length > 0) lines.push(...toLines(records));
    return lines;
  }

  private record(row: Row, verdict: Verdict): string[] {
    const { header } = this.reader.layout;
    const record = header.map((_, index) => toText(row.cells[index] ?? ''));
    // In any other row, surplus cells are the blanks after a separator that ends every row.
    if (this.reader.isMalformed(row))
      record[header.length - 1] = toText(marked(row.cells.slice(header.length - 1)));
    const message = rowMessage(this.reader, row, verdict, this.language);
    record.push(
      String(row.number),
      reasonOf(verdict),
      toText(message),
      this.notes.write(this.notesOn(row, verdict)),
    );
    return record;
  }

  private notesOn(row: Row, { problems, wentIn }: Verdict): Notes {
    const { cells, marks } = row;
    const { layout } = this.reader;
    const written = [...(marks?.logged?.written ?? []), ...(wentIn?.written ?? [])];
    const faulty = problems
      .slice(0, MOST_CELLS_MARKED)
      .flatMap(({ column = -1 }) => (column < 0 ? [] : column));
    return {
      origin: originOf(row, layout),
      hidden: marks?.hidden,
      length: cells.length < layout.header.length ? cells.length : undefined,
      habits: this.reader.habitsFor(row),
      merged: Object.entries(marks?.merged ?? {}).map(([column, firstRow]) => [Number(column), firstRow]),
      typed: this.used.flatMap((column): Notes['typed'] => {
        const cell = cells[column] ?? '';
        return needsItsType(cell) ? [[column, textMark(cell), cell]] : [];
      }),
      written: [...new Set(written)].map((column) => [column, textMark(cells[column])]),
      faulty,
    };
  }
}

/** A malformed row's last cell, with its surplus joined on, or with the bare mark if the row was cut off. */
function marked([last = '', ...surplus]: Cell[]): string {
  const texts = surplus.length > 0 ? surplus.map(cellText) : [''];
  const withMarks = texts.map((text) =>
    text.startsWith(MALFORMED_MARK) ? text : `${MALFORMED_MARK} ${text}`.trim(),
  );
  return [cellText(last), ...withMarks].join(' ');
}

function toText(cell: Cell): string {
  const text = cellText(cell);
  return escapeFormula((text.includes('\0') ? text.replaceAll('\0', '') : text).trim());
}

/** No cell holds a NUL, so one call can write all the lines and a NUL can part them. */
export function toLines(records: string[][]): string[] {
  const text = stringify(records, { ...FOR_SPREADSHEETS, record_delimiter: '\0', eof: false });
  return text.split('\0').map((line) => `${line}\r\n`);
}
