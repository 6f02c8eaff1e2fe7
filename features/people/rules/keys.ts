// A person's keys, in the one form in which all their spellings are equal.

import { toAscii } from '../../../rules/cells/ascii.js';
import { isFillerEmail } from '../../../rules/cells/fillers.js';
import { type Key, keyField, type Locale } from '../../../rules/plan/plan.js';
import { parseTarget } from '../../../rules/plan/targets.js';
import { createKeyReader, FILLER_PHONE } from '../../../rules/rows/keys.js';
import type { Cell } from '../../../rules/table.js';
import { cleanText } from '../../../rules/text.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { clip } from '../../../words/quoting.js';
import type { AskedKey } from '../schemas.js';

/** A mistyped phone or email matches no friend, but error logs are full of them. */
const MISTYPED: Record<string, RegExp> = { mobile_no: /^(?:\D{0,3}\d){7,}\D?$/, email: /^\S{2,}@\S{2,}$/ };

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
    const read = this.readers.get(field) ?? createKeyReader(keyOf(field), this.locale);
    this.readers.set(field, read);
    const texts = read(cell ?? '');
    return Array.isArray(texts) ? texts.map((text) => ({ field, text: caseless(text) })) : [];
  }

  /** Also takes a mistyped key, as it stands. */
  readLeniently(field: string, text: string): KeyValue[] {
    const [keys, typed] = [this.read(field, text), caseless(cleanText(text))];
    if (keys.length > 0 || !MISTYPED[field]?.test(typed)) return keys;
    // A filler is nobody's, and strangers' rows have it too.
    const isFiller = isFillerEmail(typed) || this.readers.get(field)?.(text) === FILLER_PHONE;
    return isFiller ? [] : [{ field, text: typed }];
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
