// A file without a header has its first customer taken for one, and a job then keeps that row as its columns' names.

import { toAscii } from '../../../rules/cells/ascii.js';
import { fieldOf } from '../../../rules/people/keys.js';
import { columnLabel } from '../../../rules/rows/verdict.js';
import { cleanText } from '../../../rules/text.js';
import { ID_IN_ANY_CASE } from '../../../rules/user-ids.js';

export const GONE = '(forgotten)';
/** The members that hold the name of a column, or several. */
const COLUMN_NAMES = ['header', 'column', 'columns', 'csvColumn', 'per'];

/** One of a job's columns. `field` is set if it finds friends by that. */
export interface Heading {
  name: string;
  field?: string;
}

export type Members = Record<string, unknown>;

export function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Those of keys and mappings, in whatever shape the CMS has left them. */
export function headingsIn(spec: unknown): Heading[] {
  if (typeof spec !== 'object' || spec === null) return [];
  const { csvColumn: name, field } = spec as Members;
  const own =
    typeof name === 'string' ? [{ name, field: typeof field === 'string' ? fieldOf(field) : undefined }] : [];
  return [...own, ...Object.values(spec).flatMap(headingsIn)];
}

/** No column is named by a phone, an email or a user id, and no key's column by a number. */
export function isCustomersRow(headings: Heading[], isContact: (text: string) => unknown): boolean {
  return headings.some(
    ({ name, field }) =>
      isContact(name) || ID_IN_ANY_CASE.test(name) || (field && /\d{3}/.test(toAscii(name))),
  );
}

/** Takes the names out of a spec, a plan or a report. */
export function withoutHeadings(json: unknown, headings: Heading[]): unknown {
  const names = new Set(headings.flatMap(({ name }) => [name, cleanText(name), columnLabel([name], 0)]));
  names.delete('');
  function walk(value: unknown, isName: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => walk(item, isName));
    if (!isObject(value)) return isName && names.has(String(value)) ? GONE : value;
    return Object.fromEntries(
      Object.entries(value).map(([member, inner]) => [
        member,
        member === 'dateOrders' ? {} : walk(inner, COLUMN_NAMES.includes(member)),
      ]),
    );
  }
  return names.size === 0 ? json : walk(json, false);
}
