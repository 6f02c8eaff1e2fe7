import type { Part } from '../zip.js';
import { CellText } from './cell-text.js';
import { SpillBuffer } from './spill-buffer.js';
import { parseXml } from './xml.js';

const TEXT_MEMORY_BYTES = 64 * 1024 ** 2;
const OFFSET_MEMORY_BYTES = 16 * 1024 ** 2;
const OFFSET_BYTES = 4;

/** A workbook's table of texts, read only as far as it is needed and kept off the JavaScript heap. */
export class SharedStrings {
  private count = 0;
  private parsed: string[] = [];
  private readonly texts = new SpillBuffer(TEXT_MEMORY_BYTES);
  /** Text `n` lies between offsets `n` and `n + 1`. */
  private readonly offsets = new SpillBuffer(OFFSET_MEMORY_BYTES);
  private readonly parsing: AsyncGenerator<void> | undefined;

  constructor(part: Part | undefined, signal?: AbortSignal) {
    this.offsets.append(Buffer.alloc(OFFSET_BYTES));
    const text = new CellText();
    const close = (name: string): void => {
      if (name === 'si') this.parsed.push(text.take());
      else text.close(name);
    };
    this.parsing =
      part &&
      parseXml(part, { open: (name) => text.open(name), text: (run) => text.text(run), close }, signal);
  }

  /** Reads on until `index` is known or the table has ended. */
  async loadThrough(index: number): Promise<void> {
    while (this.count <= index && this.parsing && !(await this.parsing.next()).done) this.store();
  }

  get(index: number): string | undefined {
    if (index >= this.count) return undefined;
    const bounds = this.offsets.read(index * OFFSET_BYTES, (index + 2) * OFFSET_BYTES);
    return this.texts.read(bounds.readUInt32LE(0), bounds.readUInt32LE(OFFSET_BYTES)).toString();
  }

  /** Reads to the end of the part, where its checksum shows whether the texts given out were intact. */
  async verify(): Promise<void> {
    while (this.parsing && !(await this.parsing.next()).done) this.parsed = [];
  }

  async close(): Promise<void> {
    this.texts.close();
    this.offsets.close();
    await this.parsing?.return(undefined);
  }

  private store(): void {
    const ends = Buffer.allocUnsafe(this.parsed.length * OFFSET_BYTES);
    let end = this.texts.length;
    this.parsed.forEach((text, index) => {
      end += Buffer.byteLength(text);
      ends.writeUInt32LE(end, index * OFFSET_BYTES);
    });
    this.offsets.append(ends);
    this.texts.append(Buffer.from(this.parsed.join('')));
    this.count += this.parsed.length;
    this.parsed = [];
  }
}
