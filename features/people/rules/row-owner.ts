// Whose a row is, by the keys in the columns that say who it is about.

import type { IdentityColumn } from '../../../rules/people/columns.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { keyOf } from '../../../rules/people/keys.js';
import type { Cell } from '../../../rules/table.js';
import { cellText } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';
import type { Reason } from '../../../vocabulary/faults.js';
import type { Finder } from './finder.js';
import type { Person, PersonKey } from './person.js';

/** `shared`: it has only a key that someone else has too, so it may be either's. */
export type Owner = 'theirs' | 'shared' | 'other';

export interface JudgedRow {
  cells: Cell[];
  columns: IdentityColumn[];
  /** Why its job skipped it. */
  reason?: Reason;
}

/** A row with one of these found no friend, so a key of its own does not make it a friend's. */
const FOUND_NOBODY: (Reason | undefined)[] = ['no_match', 'hidden_row'];

/** The identifying cells: those that hold a key of the person, and the other valid ones. */
export function keysOfRow(
  finder: Finder,
  { cells, columns }: JudgedRow,
): { own: (IdentityColumn & { key: PersonKey })[]; others: (IdentityColumn & KeyValue)[] } {
  const sorted: ReturnType<typeof keysOfRow> = { own: [], others: [] };
  for (const column of columns) {
    const cell = cells[column.index] ?? '';
    const found = finder.find(cell, column.field);
    sorted.own.push(...found.map((key) => ({ ...column, key })));
    if (found.length === 0)
      sorted.others.push(...finder.reader.read(column.field, cell).map((key) => ({ ...column, ...key })));
  }
  return sorted;
}

export function ownerOf(finder: Finder, row: JudgedRow): Owner {
  const { own, others } = keysOfRow(finder, row);
  const rivals = others.filter(({ isKey }) => isKey);
  const alone = own.filter(({ key }) => !key.shared);
  const isExact = ({ field }: { field: string }): boolean => keyOf(field).kind === 'exact';

  if (alone.some((place) => place.isKey && isExact(place.key))) return 'theirs';
  // Its cells may be in any column.
  const isShifted = row.reason === 'malformed_row' && rivals.every(isExact);
  if (isShifted && row.cells.some((cell) => finder.isIn(cell))) return 'theirs';
  // A relative may give the person's phone, but has a member number of their own.
  if (rivals.some((rival) => isExact(rival) && finder.person.keys.some(({ field }) => field === rival.field)))
    return 'other';
  if (alone.length > 0) {
    const isTied =
      alone.some(({ isKey }) => isKey) || rivals.length === 0 || FOUND_NOBODY.includes(row.reason);
    return isTied ? 'theirs' : 'other';
  }

  if (own.length === 0 || rivals.length > 0) return 'other';
  if (own.some(({ key }) => key.shared === 'family') && hasName(finder.person, row.cells)) return 'theirs';
  if (others.length > 0) return 'other';
  return own.some(({ key }) => key.isAsked) ? 'theirs' : 'shared';
}

function hasName({ names }: Person, cells: Cell[]): boolean {
  const texts = cells.map((cell) => ` ${columnName(cellText(cell))} `);
  return names.some((name) => name !== '' && texts.some((text) => text.includes(` ${columnName(name)} `)));
}

/** Someone else's cells without those that hold a key of the person. The same array if there are none. */
export function withoutKeys<Kept extends Cell>(
  finder: Finder,
  cells: Kept[],
  columns: IdentityColumn[],
): (Kept | '')[] {
  const fieldAt = (at: number): string | undefined => columns.find(({ index }) => index === at)?.field;
  const kept = cells.map((cell, at) => (finder.isIn(cell, fieldAt(at)) ? '' : cell));
  return kept.some((cell, at) => cell !== cells[at]) ? kept : cells;
}

/** The phones and emails of the person's own row that match nobody, which a mapping's `values` may mend. */
export function mistypedIn({ reader }: Finder, { cells, columns }: JudgedRow): string[] {
  return columns.flatMap(({ index, field }) => {
    const cell = cells[index] ?? '';
    const isMistyped = reader.read(field, cell).length === 0 && reader.readLeniently(field, cell).length > 0;
    return isMistyped ? columnName(cellText(cell)) : [];
  });
}
