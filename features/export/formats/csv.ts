// Turns Postgres's lines into stamped CSV byte by byte, as making a string of every cell takes five times as long.
// A plain cell is copied and summed on the way. Any other goes through the rules, which would give the same for a plain one.

import { Readable } from 'node:stream';
import { toField } from '../../../files/error-log/write.js';
import { checksum, FIRST_SUM, marksOf, mix, writeMark } from '../../../rules/exported/format.js';
import { GENERAL_WIDTH } from '../../../rules/exported/spellings.js';
import type { Column } from '../rules/columns.js';
import { cellOf } from '../rules/columns.js';
import type { Sheet } from './sheet.js';
import { storedText } from './sheet.js';

const [TAB, LINE_FEED, RETURN, SPACE, COMMA, DOT, LETTER_F] = [0x09, 0x0a, 0x0d, 0x20, 0x2c, 0x2e, 0x66];
const [DIGIT, LETTER, SIGN, ODD] = [1, 2, 4, 8];
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/\d/.test(character)) return DIGIT;
  if (/[A-Za-z]/.test(character)) return LETTER;
  return /[^ -~]|[",;\\]/.test(character) ? ODD : SIGN;
});
/** In UTF-8, Thai's block is E0, then B8 or B9, and a third byte. */
const [THAI_FIRST, THAI_SECOND, THAI_BLOCK, BAHT] = [0xe0, 0xb8, 0x0e00, 0x0e3f];
/** With its dot and the marks of its other spellings, and more to spare. */
const MOST_BYTES_A_MARK = 128;

/** With a byte order mark, by which Excel knows UTF-8. */
export function writeCsv({ tag, header, columns, pages }: Sheet): Readable {
  async function* pieces(): AsyncGenerator<Buffer> {
    yield Buffer.from(`\uFEFF${header.map(toField)}\r\n`);
    for await (const page of pages) yield new PageWriter(page, tag, columns).write();
  }
  return Readable.from(pieces(), { objectMode: false });
}

class PageWriter {
  private from = 0;
  private csv: Buffer;
  private to = 0;
  /** Of the row in hand. */
  private readonly marks: Buffer;
  /** Of the cell that `copyPlain` has copied. */
  private sum = 0;

  constructor(
    private readonly page: Buffer,
    private readonly tag: string,
    private readonly columns: Column[],
  ) {
    this.marks = Buffer.allocUnsafe((columns.length + 1) * MOST_BYTES_A_MARK);
    this.csv = Buffer.allocUnsafe(2 * page.length + this.marks.length);
  }

  write(): Buffer {
    const ofTag = checksum(this.tag);
    while (this.from < this.page.length) this.writeRow(ofTag);
    return this.csv.subarray(0, this.to);
  }

  /** As `stampOf` stamps it. */
  private writeRow(ofTag: number): void {
    const { marks } = this;
    this.makeRoom(0);
    let seal = this.copyPlain(ofTag) ? this.sum : checksum(this.copyOdd().trim(), ofTag);
    let end = 0;
    for (const column of this.columns) {
      const start = this.from;
      marks[end++] = DOT;
      if (!this.copyPlain(FIRST_SUM)) end += marks.write(marksOf(this.copyOdd(column)), end);
      else if (this.from > start + 1) end = writeMark(marks, end, this.sum);
    }
    const { csv } = this;
    csv[this.to] = LETTER_F;
    let to = writeMark(csv, this.to + 1, 0);
    for (let at = 0; at < end; at++) {
      const byte = marks[at] as number;
      csv[to++] = byte;
      seal = mix(seal, byte);
    }
    writeMark(csv, this.to + 1, seal);
    csv[to] = RETURN;
    csv[to + 1] = LINE_FEED;
    this.to = to + 2;
  }

  /** Plain is a blank, a short run of digits, or ASCII and Thai that begin with a letter and need no quotes. */
  private copyPlain(seed: number): boolean {
    const { page, csv } = this;
    let { from, to } = this;
    let sum = seed;
    let kinds = 0;
    let first = 0;
    for (let byte = page[from] as number; byte !== TAB && byte !== LINE_FEED; byte = page[++from] as number) {
      let code = byte;
      let kind = KINDS[byte] as number;
      csv[to++] = byte;
      if (byte === THAI_FIRST && ((page[from + 1] as number) & ~1) === THAI_SECOND) {
        const second = page[++from] as number;
        const third = page[++from] as number;
        csv[to++] = second;
        csv[to++] = third;
        code = THAI_BLOCK | ((second & 1) << 6) | (third & 0x3f);
        kind = code === BAHT ? SIGN : LETTER;
      }
      if (kind === ODD) return false;
      sum = mix(sum, code);
      first ||= kind;
      kinds |= kind;
    }
    const isPlain =
      first === LETTER ? page[from - 1] !== SPACE : kinds <= DIGIT && from - this.from <= GENERAL_WIDTH;
    if (!isPlain) return false;
    csv[to] = COMMA;
    this.to = to + 1;
    this.from = from + 1;
    this.sum = sum;
    return true;
  }

  /** Gives the cell's text. */
  private copyOdd(column?: Column): string {
    const { page, from } = this;
    let end = from;
    while (page[end] !== TAB && page[end] !== LINE_FEED) end++;
    const stored = storedText(page.toString('utf8', from, end));
    const text = column ? cellOf(column, stored) : stored;
    const field = `${toField(text)},`;
    this.makeRoom(3 * field.length);
    this.to += this.csv.write(field, this.to);
    this.from = end + 1;
    return text;
  }

  /** For these bytes, a stamp, and all that is left of the page. */
  private makeRoom(bytes: number): void {
    const needed = this.to + bytes + this.marks.length + this.page.length - this.from;
    if (needed > this.csv.length) this.csv = Buffer.concat([this.csv.subarray(0, this.to)], 2 * needed);
  }
}
