import type { Cell } from './table.js';

/** Spaces of every width, and what `trim()` leaves: zero-width characters and direction marks. */
const PADDING = /[\s\u0085\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069]/;
/** Programs from the days of DOS, as some tills are, end a file with it. */
const END_OF_FILE = 0x1a;
/** Well-formed and in NFC already: all below the first combining mark, and Thai without its marks below a letter. */
const NEEDS_REPAIR = /[^ -\u02ff\u0e01-\u0e37\u0e3f-\u0e5b]/;
const LONE_SURROGATE = /\p{Surrogate}/gu;
/** No language stacks marks this high, and NFC would sort them in quadratic time. */
const PILE_OF_MARKS = /\P{M}\p{M}{200}|^\p{M}{200}/u;

export const LOOKALIKE = /[\u200b\u2060\ufeff\u0e4d]|เเ/;
const ZERO_WIDTH_SPACE = /[\u200b\u2060\ufeff]/g;
/** NIKHAHIT and SARA AA, with or without a tone mark between them. */
const SPLIT_SARA_AM = /\u0e4d([\u0e48-\u0e4b]?)\u0e32/g;

/** Most keys and ids, which are their own `columnName`. */
const OWN_NAME = /^[a-z\d@.+_-]*$/;

/** A cell's text as every rule reads it: trimmed, storable in Postgres, in NFC, out of Excel's `="…"`. */
export function cleanText(text: string): string {
  return unwrap(trim(NEEDS_REPAIR.test(text) ? repair(text) : text));
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && cleanText(cell) === '');
}

/** Thai that looks the same, spelt one way: ำ and แ as one character each, and no zero-width spaces. */
export function withoutLookalikes(text: string): string {
  if (!LOOKALIKE.test(text)) return text;
  return text.replace(ZERO_WIDTH_SPACE, '').replace(SPLIT_SARA_AM, '$1\u0e33').replaceAll('เเ', 'แ');
}

/** The form in which column names, options and the entries of `values` are compared. */
export function columnName(text: string): string {
  if (OWN_NAME.test(text)) return text;
  return withoutLookalikes(cleanText(text)).toLowerCase().replace(/\s+/g, ' ');
}

/** The source of a regular expression that matches just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function repair(text: string): string {
  const storable = text.replaceAll('\0', '').replace(LONE_SURROGATE, '\ufffd');
  return storable.length >= 200 && PILE_OF_MARKS.test(storable) ? storable : storable.normalize('NFC');
}

// Loops, since a regex for trailing spaces takes quadratic time on a long cell.
function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isPadding(text, start)) start++;
  while (end > start && isPadding(text, end - 1)) end--;
  return text.slice(start, end);
}

function isPadding(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return (code <= 0x20 || code >= 0x7f) && (code === END_OF_FILE || PADDING.test(text.charAt(index)));
}

function unwrap(text: string): string {
  if (text[0] !== '=' || text[1] !== '"' || text.length < 3 || !text.endsWith('"')) return text;
  const inner = text.slice(2, -1);
  const isOneString = !inner.replaceAll('""', '').includes('"');
  return isOneString ? trim(inner.replaceAll('""', '"')) : text;
}
