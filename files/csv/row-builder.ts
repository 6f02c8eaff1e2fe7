import type { CsvError } from 'csv-parse';
import type { Row } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { MAX_CELLS, MAX_ROW_BYTES, MAX_ROWS, rowTooLong, tooManyColumns, tooManyRows } from '../limits.js';
import { countLineEnds, endsLine } from './line-ends.js';
import { restoreSpaces } from './wide-spaces.js';

/** A row's line end, and the few bytes that the parser holds back to look ahead. */
const ROW_SLACK_BYTES = 8;

export interface ParsedCell {
  record: [string];
  /** As the file has it, with the separator or line end that follows. */
  raw: string;
}

/** Gathers a CSV's cells into rows, within the limits, and knows where in the file it is. */
export class RowBuilder {
  readonly rows: Row[] = [];
  fault: JobError | undefined;

  private cells: string[] = [];
  private number = 1;
  private blankRows = 0;
  /** Of the pieces of text that lie wholly within one row, which only a very long row has. */
  private open = { row: 1, bytes: 0, lines: 0 };

  constructor(private line: number) {}

  add({ record: [text], raw }: ParsedCell): void {
    if (this.fault) return;
    // Only a quoted cell has anything to trim, or can hold a line end.
    const isPlain = raw.length === text.length + 1;
    if (!isPlain) this.line += countLineEnds(text);
    const cell = restoreSpaces(isPlain ? text : text.trim());
    if (this.cells.length <= MAX_CELLS) this.cells.push(cell);
    else if (cell !== '') this.fault = tooManyColumns(this.number);
    if (endsLine(raw)) this.endRow();
  }

  /** The parser's own max_record_size measures records, which are cells here. */
  endPiece(text: string): void {
    if (this.open.row !== this.number) {
      this.open = { row: this.number, bytes: 0, lines: 0 };
      return;
    }
    this.open.bytes += Buffer.byteLength(text);
    this.open.lines += countLineEnds(text);
    if (this.open.bytes <= MAX_ROW_BYTES + ROW_SLACK_BYTES) return;
    this.fault ??=
      this.open.lines > 1
        ? new JobError('malformed_file.endless_quote', this.place())
        : rowTooLong(this.number);
  }

  markCutOff(): void {
    const row = this.rows.at(-1);
    if (row?.number === this.number - 1) row.marks = { cutOff: true };
  }

  quoteFault({ code }: CsvError): JobError {
    const cause = code === 'CSV_QUOTE_NOT_CLOSED' ? 'open_quote' : 'stray_quote';
    return new JobError(`malformed_file.${cause}`, this.place());
  }

  private endRow(): void {
    const { cells, number, open } = this;
    if (open.row === number && open.bytes > 0 && Buffer.byteLength(cells.join()) > MAX_ROW_BYTES) {
      this.fault ??= rowTooLong(number);
    } else if (cells.every(isBlank)) {
      if (++this.blankRows > MAX_ROWS) this.fault ??= tooManyRows();
    } else if (cells.length > MAX_CELLS) this.fault ??= tooManyColumns(number);
    else this.rows.push({ number, cells });
    this.cells = [];
    this.number++;
    this.line++;
  }

  private place(): { line: number; row: number } {
    return { line: this.line, row: this.number };
  }
}
