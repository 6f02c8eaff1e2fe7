import type { Part } from '../zip.js';
import { MergedRanges } from './merges.js';
import { columnIndex } from './sheet-parser.js';
import type { Workbook } from './workbook.js';
import { readXml } from './xml.js';

const MERGE =
  /<(?:\w{1,20}:)?mergeCell\s[^<>]{0,100}?\bref\s?=\s?["']\$?([A-Z]{1,3})\$?(\d{1,9}):\$?[A-Z]{1,3}\$?(\d{1,9})["']/gi;
/** A formula's end, and then any result but 0. */
const RESULT =
  /<(?:\/(?:\w{1,20}:)?f|(?:\w{1,20}:)?f\b[^<>]{0,100}\/)>\s{0,40}<(?:\w{1,20}:)?v>(?:[^0<]|0[^<])/;
/** Longer than any match, which may lie across two pieces. */
const OVERLAP = 256;

export interface FirstPass {
  merges: MergedRanges;
  /** A formula's 0 only stands in for its result. */
  hasPlaceholders: boolean;
}

/** What must be known before a sheet's first row, but comes later. It searches the text, as parsing is far slower. */
export async function firstPass(
  part: Part,
  calculated: Workbook['calculated'],
  signal: AbortSignal | undefined,
): Promise<FirstPass> {
  const merges = new MergedRanges();
  let verdict = calculated;
  let tail = '';
  for await (const piece of readXml(part, signal)) {
    const text = tail + piece;
    if (verdict === 'perhaps' && RESULT.test(text)) verdict = 'yes';
    for (const match of text.includes('mergeCell') ? text.matchAll(MERGE) : []) {
      const [whole, letters = '', first, last] = match;
      const isNew = match.index + whole.length > tail.length;
      if (isNew) merges.add({ first: Number(first), last: Number(last), column: columnIndex(letters) });
    }
    tail = text.slice(-OVERLAP);
  }
  merges.sort();
  return { merges, hasPlaceholders: verdict !== 'yes' };
}
