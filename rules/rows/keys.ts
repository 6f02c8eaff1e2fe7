import { getCountryCallingCode } from 'libphonenumber-js';
import { Fault } from '../../vocabulary/faults.js';
import { exactText, openCell, type PlainCell } from '../cells/cell.js';
import { damageOf } from '../cells/damage.js';
import { readEmail } from '../cells/email.js';
import { unformat } from '../cells/formats.js';
import { isMarkOrWord } from '../cells/no-value.js';
import { hasPlainNationalForm } from '../cells/numbering.js';
import { createPhoneKeyReader } from '../cells/phone.js';
import type { Key, Locale } from '../plan/plan.js';
import type { Cell } from '../table.js';

const MATCHES_NOTHING = '^$.';

const READERS: Record<Key['kind'], (locale: Locale) => (cell: PlainCell) => string[] | Fault> = {
  phone: ({ country }) => createPhoneKeyReader(country),
  email: () => (cell) => {
    const address = readEmail(cell);
    return address instanceof Fault ? address : [address.toLowerCase()];
  },
  exact: () => (cell) => {
    const text = exactText(cell);
    return text instanceof Fault ? text : [text];
  },
};

/** Gives the forms in which a file's keys and the stored ones are joined: none, if the cell has no value. */
export function createKeyReader({ kind }: Key, locale: Locale): (cell: Cell | undefined) => string[] | Fault {
  const read = READERS[kind](locale);
  return (cell = '') => {
    const opened = openCell(cell);
    const plain = typeof opened === 'object' ? unformat(opened, kind === 'exact' ? 'text' : kind)[0] : opened;
    if (plain === '') return [];
    if (plain instanceof Fault) return plain;
    const keys = read(plain);
    if (typeof plain === 'number' || (kind !== 'exact' && !(keys instanceof Fault))) return keys;
    return isMarkOrWord(plain) ? [] : (damageOf(plain) ?? keys);
  };
}

/**
 * Stored text that matches this need not be read: it is its own key, or it is invalid and so equals no key.
 * JavaScript and Postgres read the pattern alike.
 */
export function plainKeyPattern(key: Key, locale: Locale): string {
  switch (key.kind) {
    case 'phone':
      // Postgres matches this nearly three times as fast as the country's own pattern. 00 and 01 can dial abroad.
      return hasPlainNationalForm(locale.country) ? '^0[2-9][0-9]*$' : MATCHES_NOTHING;
    case 'email':
      return '^[a-z0-9._+-]+@[a-z0-9.-]*[a-z0-9]$';
    case 'exact':
      // A dash needs a letter first, or the damaged 1E-05 would pass. N and U need a digit, or NULL and unknown would.
      return '^(?:[0-9][A-Za-z0-9_]*|(?:[A-MO-TV-Za-mo-tv-z]|[NUnu][A-Za-z_-]*[0-9])[A-Za-z0-9_-]*)$';
  }
}

/** What a stored key may begin with in place of the 0 of `plainKeyPattern`: +66812345678 is 0812345678. */
export function prefixForZero({ kind }: Key, { country }: Locale): string | undefined {
  return kind === 'phone' && hasPlainNationalForm(country) ? `+${getCountryCallingCode(country)}` : undefined;
}
