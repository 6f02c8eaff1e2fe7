import { getCountryCallingCode } from 'libphonenumber-js';
import { Fault } from '../../vocabulary/faults.js';
import { exactText, openCell, type PlainCell } from '../cells/cell.js';
import { controlIn, damageOf, maskIn } from '../cells/damage.js';
import { isOwnEmail, readEmail, screenEmail } from '../cells/email.js';
import { isFillerEmail, isFillerPhone } from '../cells/fillers.js';
import { unformat } from '../cells/formats.js';
import { isMarkOrWord } from '../cells/no-value.js';
import { hasPlainNationalForm } from '../cells/numbering.js';
import { createPhoneKeyReader } from '../cells/phone.js';
import type { Key, Locale } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { withoutLookalikes } from '../text.js';

const MATCHES_NOTHING = '^$.';

/** It finds nobody, so its row fares as if no friend had the number. */
export const FILLER_PHONE = new Fault('no_match.filler');

type KeyReader = (cell: PlainCell) => string[] | Fault;

const READERS: Record<Key['kind'], (locale: Locale) => KeyReader> = {
  phone: ({ country }) => {
    const read = createPhoneKeyReader(country);
    return (cell) => {
      const keys = read(cell);
      if (keys instanceof Fault) return doubted(cell, maskIn(String(cell)) ?? keys);
      if (!keys.some(isFillerPhone)) return keys;
      return keys.every(isFillerPhone) ? FILLER_PHONE : keys.filter((key) => !isFillerPhone(key));
    };
  },
  email: () => (cell) => {
    const address = readEmail(cell);
    if (isOwnEmail(address)) return [address.toLowerCase()];
    const fault = screenEmail(String(cell), address);
    return fault instanceof Fault ? doubted(cell, fault) : [];
  },
  exact: () => (cell) => {
    const text = exactText(cell);
    if (text instanceof Fault) return text;
    if (text.includes('@') && isFillerEmail(text)) return [];
    return doubted(cell, controlIn(text) ?? maskIn(text) ?? [withoutLookalikes(text)]);
  },
};

/** Gives the forms in which a file's keys and the stored ones are joined: none, if the cell has no value. */
export function createKeyReader(
  { kind }: Pick<Key, 'kind'>,
  locale: Locale,
): (cell: Cell | undefined) => string[] | Fault {
  const read = READERS[kind](locale);
  return (cell = '') => {
    const opened = openCell(cell);
    const plain = typeof opened === 'object' ? unformat(opened, kind === 'exact' ? 'text' : kind)[0] : opened;
    if (plain === '') return [];
    return plain instanceof Fault ? plain : read(plain);
  };
}

/** The reading stands unless its cell is a mark for no value, or damaged. */
function doubted(cell: PlainCell, reading: string[] | Fault): string[] | Fault {
  if (typeof cell === 'number') return reading;
  return isMarkOrWord(cell) ? [] : (damageOf(cell) ?? reading);
}

/**
 * Stored text that matches this need not be read: it is its own key, or it is invalid or a filler and so equals no key.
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
