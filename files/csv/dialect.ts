export interface Dialect {
  /** One character. */
  separator: string;
  quotes?: false;
  /** The line of the file that row 1 is on. */
  firstLine: number;
}

/** A CR at the very end of a piece may be half of a CRLF. */
const LONE_CR = '\\r(?!\\n|$)';

/**
 * Papa Parse knows one line end, and no space before an opening quote. This rewrites text that begins with a row
 * so that it has neither problem, and leaves the inside of quotes alone: `a, "b\rc"\rd` becomes `a,"b\rc"\nd`.
 */
export function createTidier({ separator, quotes }: Dialect): (text: string) => string {
  if (quotes === false) return (text) => text.replace(new RegExp(LONE_CR, 'g'), '\n');
  const between = `\\u{${separator.codePointAt(0)?.toString(16)}}`;
  const space = `(?!${between})[^\\S\\r\\n]`;
  const quoted = `(?<=^|[\\r\\n]|${between})(?:${space})*((?:"[^"]*"?)+)`;
  const untidy = new RegExp(`${LONE_CR}|${quoted}`, 'gu');
  const mayBeUntidy = new RegExp(`${LONE_CR}|"(?<=${space}")`, 'u');
  return (text) => (mayBeUntidy.test(text) ? text.replace(untidy, (_, cell?: string) => cell ?? '\n') : text);
}

const LINE_END = /\r\n|\n|\r/g;

export function countLineEnds(text: string): number {
  return text.match(LINE_END)?.length ?? 0;
}
