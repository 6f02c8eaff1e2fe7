import { toAscii } from '../../rules/cells/ascii.js';
import { readEmail } from '../../rules/cells/email.js';
import { type Cell, cellText, type Row } from '../../rules/table.js';
import { cleanText } from '../../rules/text.js';

const LONGEST_CONTACT = 100;
const EMAIL = /^(?:mailto:)?[^\s@]+@[^\s@.]+(?:\.[^\s@.]+)+$/i;
/** What may follow a letterhead's phone: a second one, or an extension. */
const AFTER_PHONE = /(?:[,;/#]|หรือ|ต่อ|ext\.?)[\d\s()+,;/#-]*$/i;
const PHONE_SIGNS = /^'?[+(]*\d[\d\s().-]*$/;
/** Whole, or as a spreadsheet leaves it without its zero. Not 20240315, 25670315 or 202401-202403. */
const PHONE_DIGITS = /^(?:\+\d{8,15}|0\d{8,12}|[689]\d{8,11}|(?!2[05]\d\d[01]\d)[2-7]\d{7})$/;
const TWO_YEARS = /^2[05]\d\d\D+2[05]\d\d$/;
const DATE = /^\d\d?[.-]\d\d?[.-]\d{4}\b|^\d{4}[.-]\d\d?[.-]\d\d?\b/;

/** Whether the whole cell is a phone, of any country, or an email address. No column is named so. */
export function contactKind(cell: Cell): 'phone' | 'email' | undefined {
  const shown = cellText(cell);
  if (shown.length > LONGEST_CONTACT) return undefined;
  const text = toAscii(cleanText(shown));
  if (EMAIL.test(text) || (text.includes('@') && typeof readEmail(text) === 'string')) return 'email';
  const first = text.replace(AFTER_PHONE, '').trim();
  const isPhone = PHONE_SIGNS.test(first) && PHONE_DIGITS.test(first.replace(/[^+\d]/g, ''));
  return isPhone && !DATE.test(first) && !TWO_YEARS.test(first) ? 'phone' : undefined;
}

export function hasContact({ cells }: Row): boolean {
  return cells.some(contactKind);
}
