import Papa from 'papaparse';
import type { Row } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { MAX_CELLS, MAX_ROW_BYTES, MAX_ROWS, rowTooLong, tooManyColumns, tooManyRows } from '../limits.js';
import { countLineEnds, createTidier, type Dialect } from './dialect.js';

/** Papa Parse would drop a byte order mark itself, and its positions would then be off. */
const LEADING_MARKS = /^\uFEFF+/;
/** A row's line end, and the quotes round a cell. */
const ROW_SLACK_BYTES = 8;
const MOST_BYTES_A_CHARACTER = 3;

/**
 * Rows that are not blank, a batch for each piece of text. The rows above a fault are given before it is thrown.
 * A last row without a line end is marked `cutOff`: only the header can tell whether it is whole.
 */
export async function* readRows(pieces: AsyncIterable<string>, dialect: Dialect): AsyncGenerator<Row[]> {
  const cutter = new RowCutter(dialect);
  function* batch(rows: Row[]): Generator<Row[]> {
    if (rows.length > 0) yield rows;
    if (cutter.fault) throw cutter.fault;
  }
  for await (const text of pieces) yield* batch(cutter.add(text));
  yield* batch(cutter.end());
}

/** Gives each piece's whole rows, within the limits, and knows where in the file it is. */
class RowCutter {
  fault: JobError | undefined;

  private readonly tidy: (text: string) => string;
  /** The text from the start of row `number` on, which is on `line`. */
  private rest = '';
  private number = 1;
  private line: number;
  private blankRows = 0;
  /** The line of a quote that is open in `rest`. */
  private openQuote: number | undefined;

  constructor(private readonly dialect: Dialect) {
    this.tidy = createTidier(dialect);
    this.line = dialect.firstLine;
  }

  add(piece: string): Row[] {
    const text = this.tidy((this.rest + piece).replace(LEADING_MARKS, ''));
    const lines = text.slice(0, text.lastIndexOf('\n') + 1);
    const { rows, length } = this.parse(lines);
    this.line += countLineEnds(lines.slice(0, length));
    this.rest = text.slice(length);
    if (Buffer.byteLength(this.rest) > MAX_ROW_BYTES + ROW_SLACK_BYTES) {
      this.fault ??=
        countLineEnds(this.rest) > 1
          ? this.quoteFault('endless_quote', this.openQuote)
          : rowTooLong(this.number);
    }
    return rows;
  }

  end(): Row[] {
    if (this.rest === '') return [];
    const isCutOff = !this.rest.endsWith('\r');
    const rows = this.add('\n');
    if (this.openQuote) this.fault ??= this.quoteFault('open_quote', this.openQuote);
    return isCutOff ? rows.map((row) => ({ ...row, marks: { cutOff: true } })) : rows;
  }

  /** `length` is that of the text of the whole rows. */
  private parse(lines: string): { rows: Row[]; length: number } {
    const rows: Row[] = [];
    let length = 0;
    this.openQuote = undefined;
    Papa.parse<string[]>(lines, {
      delimiter: this.dialect.separator,
      newline: '\n',
      // Fast mode reads quotes as plain text.
      fastMode: this.dialect.quotes === false,
      step: ({ data, errors: [error], meta }) => {
        if (this.fault || length === lines.length) return;
        if (error) {
          const line = this.line + countLineEnds(lines.slice(0, error.index));
          if (error.code === 'MissingQuotes') this.openQuote = line;
          else this.fault = this.quoteFault('stray_quote', line);
          return;
        }
        const row = this.toRow(data, meta.cursor - length);
        if (row) rows.push(row);
        length = meta.cursor;
      },
    });
    // The parser holds on to `step`, and so to `rows`, until a full garbage collection. Left full, that costs a tenth.
    return { rows: rows.splice(0), length };
  }

  private toRow(texts: string[], length: number): Row | undefined {
    const row = { number: this.number++, cells: texts.map((text) => text.trim()) };
    const { number, cells } = row;
    if (length * MOST_BYTES_A_CHARACTER > MAX_ROW_BYTES && Buffer.byteLength(cells.join()) > MAX_ROW_BYTES) {
      this.fault = rowTooLong(number);
    } else if (cells.every(isBlank)) {
      if (++this.blankRows > MAX_ROWS) this.fault = tooManyRows();
    } else if (cells.length > MAX_CELLS) this.fault = tooManyColumns(number);
    else return row;
    return undefined;
  }

  private quoteFault(cause: 'open_quote' | 'stray_quote' | 'endless_quote', line = this.line): JobError {
    return new JobError(`malformed_file.${cause}`, { line, row: this.number });
  }
}
