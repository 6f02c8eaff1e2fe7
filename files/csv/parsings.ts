import type { FileHandle } from 'node:fs/promises';
import type { Row } from '../../rules/table.js';
import { readText } from '../encoding.js';
import { ALL_LOG_HEADINGS } from '../error-log/headings.js';
import type { ReadOptions } from '../options.js';
import { readRows } from './rows.js';

export const SEPARATORS = [',', ';', '\t', '|'];
/** A spreadsheet that does not know the line pads it with separators when it saves. */
const SEP_LINE = /^("?)sep=([^\r\n"])\1[,;\t| ]*(?:\r\n|\n|\r|$)/i;
/** An error log has commas, whatever parted the cells of its file. */
const LOG_HEADER = new RegExp(ALL_LOG_HEADINGS.map((names) => `,${names.slice(0, 2)}(?!\\w)`).join('|'));
const START_BYTES = 64 * 1024;

/** One way to read the file for each separator that it may have. */
export async function csvParsings(
  file: FileHandle,
  encoding: string,
  { delimiter, quotes, signal }: ReadOptions,
): Promise<(() => AsyncGenerator<Row[]>)[]> {
  let start = '';
  for await (const text of readText(file, encoding, signal, START_BYTES)) start += text;
  const [sepLine = '', , named] = SEP_LINE.exec(start) ?? [];
  const given = delimiter && LOG_HEADER.test(start) ? ',' : delimiter || named;
  const firstLine = sepLine ? 2 : 1;
  return (given ? [given] : SEPARATORS).map(
    (separator) => () =>
      readRows(after(sepLine.length, readText(file, encoding, signal)), { separator, quotes, firstLine }),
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

async function* after(length: number, pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let skip = length;
  for await (const text of pieces) {
    yield text.slice(skip);
    skip = Math.max(0, skip - text.length);
  }
}
