// A person's keys, in the one form in which all their spellings are equal.

import type { Reason } from '../../vocabulary/faults.js';
import { Fault } from '../../vocabulary/faults.js';
import { toAscii } from '../cells/ascii.js';
import { isFillerEmail } from '../cells/fillers.js';
import type { Key, Locale } from '../plan/plan.js';
import { keyField } from '../plan/plan.js';
import { parseTarget } from '../plan/targets.js';
import { createKeyReader, FILLER_PHONE } from '../rows/keys.js';
import type { Cell } from '../table.js';
import { cellText } from '../table.js';
import { cleanText } from '../text.js';

/** A mistyped phone or email matches no friend, but error logs are full of them. */
const MISTYPED: Record<string, RegExp> = { mobile_no: /^(?:\D{0,3}\d){7,}\D?$/, email: /^\S{2,}@\S{2,}$/ };

const DAMAGE: Reason[] = [
  'damaged_number',
  'damaged_text',
  'spreadsheet_error',
  'masked_value',
  'ditto_mark',
];

export interface KeyValue {
  /** As `unique_key` names it. */
  field: string;
  text: string;
}

export function caseless(text: string): string {
  return toAscii(text).toLowerCase().replaceAll('。', '.');
}

export function nameOf({ field, text }: KeyValue): string {
  return `${field}\0${text}`;
}

export function keyOf(field: string): Key {
  const kind = field === 'mobile_no' ? 'phone' : field === 'email' ? 'email' : 'exact';
  return { column: '', target: parseTarget(field), kind };
}

/** A target's name as a key would give it: `email` for `field.email`. */
export function fieldOf(target: string): string {
  return keyField(keyOf(target));
}

export class KeyReader {
  private readonly readers = new Map<string, ReturnType<typeof createKeyReader>>();

  constructor(readonly locale: Locale) {}

  /** None for a cell that is blank or invalid. */
  read(field: string, cell: Cell | null | undefined): KeyValue[] {
    const texts = this.readerOf(field)(cell ?? '');
    return Array.isArray(texts) ? texts.map((text) => ({ field, text: caseless(text) })) : [];
  }

  /** Also takes a mistyped key, as it stands. */
  readLeniently(field: string, cell: Cell | null | undefined): KeyValue[] {
    const keys = this.read(field, cell);
    if (keys.length > 0 || !cell) return keys;
    const typed = caseless(cleanText(cellText(cell)));
    // What Excel has made of a phone, such as 8.12345E+08, is many people's.
    if (!MISTYPED[field]?.test(typed) || this.isDamaged(field, cell)) return [];
    // A filler is nobody's, and strangers' rows have it too.
    const isFiller = isFillerEmail(typed) || this.readerOf(field)(cell) === FILLER_PHONE;
    return isFiller ? [] : [{ field, text: typed }];
  }

  /** Whether the cell once held a key that can no longer be told. */
  isDamaged(field: string, cell: Cell | undefined): boolean {
    const read = this.readerOf(field)(cell);
    return read instanceof Fault && DAMAGE.includes(read.reason);
  }

  private readerOf(field: string): ReturnType<typeof createKeyReader> {
    const read = this.readers.get(field) ?? createKeyReader(keyOf(field), this.locale);
    this.readers.set(field, read);
    return read;
  }
}
