import { Fault } from '../vocabulary/faults.js';
import { exactText, openCell } from './cells/cell.js';
import { hasPlainNationalForm, Phones, phoneText } from './cells/phone.js';
import type { Key, Locale } from './plan.js';
import type { Cell } from './table.js';

const MATCHES_NOTHING = '^$.';

/** Gives the form in which a file's keys and the stored ones are joined: none, if it can match nobody. */
export function createKeyReader(key: Key, locale: Locale): (cell: Cell | undefined) => string[] | Fault {
  const phones = key.kind === 'phone' ? new Phones(locale.country) : undefined;
  return (cell = '') => {
    const opened = openCell(cell);
    if (opened === '') return [];
    if (opened instanceof Fault) return opened;
    const text = phones ? phoneText(opened) : exactText(opened);
    if (text instanceof Fault) return text;
    if (phones) return [phones.key(text) ?? text];
    return [key.kind === 'email' ? text.toLowerCase() : text];
  };
}

/** Stored text that matches this is its own key. JavaScript and Postgres read the pattern alike. */
export function plainKeyPattern(key: Key, locale: Locale): string {
  switch (key.kind) {
    case 'phone':
      // Postgres matches this nearly three times as fast as the country's own pattern. 00 and 01 can dial abroad.
      return hasPlainNationalForm(locale.country) ? '^0[2-9][0-9]*$' : MATCHES_NOTHING;
    case 'email':
      return '^[a-z0-9._+-]+@[a-z0-9.-]+$';
    case 'exact':
      // A dash needs a letter first, or the damaged 1E-05 would pass.
      return '^(?:[A-Za-z][A-Za-z0-9_-]*|[0-9][A-Za-z0-9_]*)$';
  }
}
