import type { FileHandle } from 'node:fs/promises';
import { CsvError, Parser } from 'csv-parse';
import type { Row } from '../rules/table.js';
import { isBlank } from '../rules/text.js';
import { JobError } from '../vocabulary/faults.js';
import { readText } from './encoding.js';
import { MAX_ROW_BYTES, MAX_ROWS, rowTooLong, tooManyRows } from './limits.js';
import type { ReadOptions } from './options.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** A spreadsheet that does not know the line pads it with separators when it saves. */
const SEP_LINE = /^("?)sep=([^\r\n"])\1[,;\t| ]*(?:\r\n|\n|\r|$)/i;
const SEP_LINE_SEARCH = 2048;
const LINE_END = /\r\n|\n|\r/g;
/** A row's line end, and the few bytes that the parser holds back to look ahead. */
const ROW_SLACK_BYTES = 8;
/** So few characters cannot make a row that is too long. */
const LONGEST_PLAIN_TEXT = MAX_ROW_BYTES / 4;

/** One way to read the file for each separator that it may have. */
export async function csvReadings(
  file: FileHandle,
  encoding: string,
  { delimiter, signal }: ReadOptions,
): Promise<(() => AsyncGenerator<Row[]>)[]> {
  let start = '';
  for await (const text of readText(file, encoding, signal, SEP_LINE_SEARCH)) start += text;
  const [sepLine = '', , named] = SEP_LINE.exec(start) ?? [];
  const given = delimiter || named;
  return (given ? [given] : SEPARATORS).map(
    (separator) => () => readRows(readText(file, encoding, signal), separator, sepLine.length),
  );
}

/** Counts lines up to the first quote, where a line may stop being a row. Far quicker than parsing. */
export async function hasMoreRowsThan(limit: number, pieces: AsyncIterable<string>): Promise<boolean> {
  let lines = 0;
  for await (const text of pieces) {
    if (text.includes('"')) return false;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
    if (lines > limit) return true;
  }
  return false;
}

/** Rows that are not blank, a batch for each piece of text. Those before a fault come out before it. */
async function* readRows(
  pieces: AsyncIterable<string>,
  separator: string,
  sepLineLength: number,
): AsyncGenerator<Row[]> {
  const parser = new RowParser(separator, sepLineLength > 0 ? 2 : 1);
  let skip = sepLineLength;
  try {
    for await (const text of pieces) {
      yield* parser.feed(text.slice(skip));
      skip = Math.max(0, skip - text.length);
    }
    yield* parser.feed(null);
  } finally {
    parser.destroy();
  }
}

interface TrimState {
  timchars: Buffer[];
  timcharFirstBytes: Uint8Array;
}

/** Takes records where they are pushed, which spares each a trip through the stream's queue. */
class RowParser extends Parser {
  private rows: Row[] = [];
  private fault: JobError | undefined;
  private blankRows = 0;
  private bytesFed = 0;
  /** The unfinished last line, until the parser takes over. */
  private plainRest: string | undefined = '';
  // Where the row being parsed begins.
  private rowNumber = 1;
  private rowOffset = 0;
  private parserLine = 1;

  constructor(
    private readonly separator: string,
    private fileLine: number,
  ) {
    super({
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // Together, these keep a quote inside a cell as text and still refuse text after a closing quote.
      relax_quotes: true,
      trim: true,
    });
    // After a closing quote, the parser skips only the first byte of a no-break or full-width space and takes
    // the rest for text. No character begins with such a byte, so counting them as spaces changes nothing else.
    const { timchars, timcharFirstBytes } = (this as unknown as { state: TrimState }).state;
    for (const byte of new Set(timchars.flatMap((space) => [...space.subarray(1)]))) {
      timchars.push(Buffer.of(byte));
      timcharFirstBytes[byte] = 1;
    }
    // Errors arrive through the callbacks in feed().
    this.on('error', () => {});
  }

  /** `null` is the end of the file. */
  async *feed(text: string | null): AsyncGenerator<Row[]> {
    const bytes = Buffer.from(this.splitPlainLines(text));
    this.bytesFed += bytes.length;
    const error = await new Promise<unknown>((done) =>
      text === null ? this.end(bytes, done as () => void) : this.write(bytes, done),
    );
    const { rows } = this;
    this.rows = [];
    if (rows.length > 0) yield rows;

    if (this.fault) throw this.fault;
    if (error) throw error instanceof CsvError ? this.quoteError(error) : error;
    // The parser's own max_record_size does not count separators.
    if (this.bytesFed - this.rowOffset > MAX_ROW_BYTES + ROW_SLACK_BYTES) {
      const swallowsLines = this.info.lines > this.parserLine + 1;
      throw swallowsLines
        ? this.malformed('a quote (") opens a cell and is not closed within 1 MiB')
        : rowTooLong(this.rowNumber);
    }
  }

  /** Up to the first quote a line is a row, and splitting is five times as fast. Gives what is left to parse. */
  private splitPlainLines(piece: string | null): string {
    if (this.plainRest === undefined) return piece ?? '';
    const text = this.plainRest + (piece ?? '');
    if (piece === null || piece.includes('"') || text.length > LONGEST_PLAIN_TEXT) {
      this.plainRest = undefined;
      return text;
    }
    // A last CR may be half of a line end.
    const lastCr = text.endsWith('\r') ? '\r' : '';
    const lines = text.slice(0, text.length - lastCr.length).split(LINE_END);
    this.plainRest = lines.pop() + lastCr;
    for (const line of lines) this.addRow(line.split(this.separator));
    return '';
  }

  override push(cells: string[] | null): boolean {
    if (cells === null || this.fault) return true;
    const { info } = this;
    // The parser builds an Error for each record whose length differs from its first, even when relaxed.
    // That is many times slower than parsing, so let every record be the first.
    (info as { records: number }).records = 0;

    if (info.bytes - this.rowOffset > MAX_ROW_BYTES + 2) this.fault = rowTooLong(this.rowNumber);
    // The parser counts a quoted CRLF as two lines.
    if (info.lines > this.parserLine) this.fileLine += cells.join().match(LINE_END)?.length ?? 0;

    this.addRow(cells);
    this.rowOffset = info.bytes;
    this.parserLine = info.lines + 1;
    return true;
  }

  private addRow(cells: string[]): void {
    if (cells.every(isBlank)) {
      if (++this.blankRows > MAX_ROWS) this.fault = tooManyRows();
    } else if (!this.fault) {
      this.rows.push({ number: this.rowNumber, cells: cells.map((cell) => cell.trim()) });
    }
    this.rowNumber++;
    this.fileLine++;
  }

  private quoteError(error: CsvError): JobError {
    return this.malformed(
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quote (") opens a cell and is never closed'
        : 'a cell opens with a quote (") that is either not closed, or closed with more text after it',
    );
  }

  private malformed(fault: string): JobError {
    const row = this.fileLine === this.rowNumber ? '' : ` (row ${this.rowNumber} in a spreadsheet)`;
    return new JobError(
      'malformed_file',
      `On line ${this.fileLine}${row}, ${fault}. Remove the quote, or put the whole cell in quotes ` +
        'and double each quote inside it.',
    );
  }
}
