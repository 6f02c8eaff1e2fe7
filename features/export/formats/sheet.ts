import type { Column } from '../rules/columns.js';

/** What a format is given to write. */
export interface Sheet {
  tag: string;
  /** With the user id's heading first and the stamp's last. */
  header: string[];
  /** Those in between. */
  columns: Column[];
  /** Whole lines in COPY's text format: the user id, and each column's stored text. */
  pages: AsyncIterable<Buffer>;
}

const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** One field of such a line. */
export function storedText(field: string): string {
  return field.includes('\\')
    ? field.replace(/\\(.)/g, (_, letter: string) => ESCAPED[letter] ?? letter)
    : field;
}
