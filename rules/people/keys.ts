// A person's keys, in the one form in which all their spellings are equal.
import { WrongCall } from '../../vocabulary/faults.js';
import type { AskedKey } from '../../vocabulary/people.js';
import { clip } from '../../words/quoting.js';
import { toAscii } from '../cells/ascii.js';
import { createKeyReader } from '../keys.js';
import { type Key, keyField, type Locale } from '../plan.js';
import type { Cell } from '../table.js';
import { parseTarget } from '../targets.js';
import { cleanText } from '../text.js';

export const BUILT_IN_KEYS = ['mobile_no', 'email', 'user_id'];

/** A mistyped phone or email matches no friend, but error logs are full of them. */
const MISTYPED: Record<string, RegExp> = { mobile_no: /^(?:\D{0,3}\d){7,}\D?$/, email: /^\S{2,}@\S{2,}$/ };

export interface KeyValue {
  /** As `unique_key` names it. */
  field: string;
  text: string;
}

export function fold(text: string): string {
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
    const read = this.readers.get(field) ?? createKeyReader(keyOf(field), this.locale);
    this.readers.set(field, read);
    const texts = read(cell ?? '');
    return Array.isArray(texts) ? texts.map((text) => ({ field, text: fold(text) })) : [];
  }

  /** Also takes a mistyped key, as it stands. */
  readLeniently(field: string, text: string): KeyValue[] {
    const [keys, typed] = [this.read(field, text), fold(cleanText(text))];
    return keys.length === 0 && MISTYPED[field]?.test(typed) ? [{ field, text: typed }] : keys;
  }

  /** `fields` are those that the account has. */
  readAsked({ field: asked, value }: AskedKey, fields: string[]): KeyValue[] {
    const field = fieldOf(asked);
    if (!fields.includes(field)) throw new WrongCall('invalid_key.field', { field: clip(asked) });
    const keys = this.readLeniently(field, value);
    if (keys.length === 0) throw new WrongCall('invalid_key', { field });
    return keys;
  }
}
