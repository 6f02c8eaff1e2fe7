// Whose a row is, if one of the person's keys stands in it.
import { type Cell, cellText } from '../../../rules/table.js';
import type { Column, Columns } from './columns.js';
import { type KeyValue, keyOf, nameOf } from './keys.js';
import type { Person, Trace } from './person.js';

export interface RowHit {
  /** `isWhole` is false for a key within other text. */
  found: { trace: Trace; index: number; column?: Column; isWhole: boolean }[];
  /** The keys in the row's identifying columns that are not known as the person's. */
  strangers: (KeyValue & Column & { besideTheirs: boolean })[];
  /** The row's only phone or email, where the table has no known column for one. */
  loose: KeyValue[];
  isNamed: boolean;
}

/**
 * `theirs`: the person's own row. `mention`: someone else's, with a key that only the person has.
 * `shared`: it has only a key that others have too, and nothing tells whose it is. `other`: someone else's.
 */
export type Owner = 'theirs' | 'mention' | 'shared' | 'other';

/** A number that is shown as `081-234-5678` or `M-42` may be a key in either form. */
function textOf(cell: Cell): string {
  return typeof cell === 'object' ? `${cell.shown}\t\t${cell.value}` : String(cell);
}

export function findInRow(person: Person, cells: Cell[], { byIndex }: Columns): RowHit | undefined {
  const texts = cells.map(textOf);
  if (!person.finder.mayHold(texts.join(','))) return undefined;
  const found = texts.flatMap((text, index) => {
    const column = byIndex[index];
    const isWhole = ({ field }: Trace): boolean =>
      person.keys.read(field, cells[index]).some((key) => person.traceOf(key));
    return person
      .find(text, column?.field, cells[index])
      .map((trace) => ({ trace, index, column, isWhole: isWhole(trace) }));
  });
  if (found.length === 0) return undefined;

  const isNew = (key: KeyValue): boolean => !person.traceOf(key);
  const strangers = cells.flatMap((cell, index) => {
    const column = byIndex[index];
    if (!column) return [];
    const besideTheirs = found.some((place) => place.index === index);
    return person.keys
      .read(column.field, cell)
      .filter(isNew)
      .map((key) => ({ ...key, ...column, besideTheirs }));
  });
  const rest = cells.filter((_, index) => !found.some((place) => place.index === index));
  const isNamed = rest.some((cell) => person.isNamedIn(cellText(cell)));
  return { found, strangers, loose: looseKeys(person, cells, byIndex).filter(isNew), isNamed };
}

/** None in a row with two phones or two emails, which may be about two people. */
function looseKeys({ keys }: Person, cells: Cell[], columns: Columns['byIndex']): KeyValue[] {
  const unplaced = ['mobile_no', 'email'].filter(
    (field) => !columns.some((column) => column?.field === field),
  );
  const byField = unplaced.map((field) =>
    cells
      // Without its 0 or its country's code, any long number would pass for a phone.
      .filter((cell) => field === 'email' || /^\W?[0+]/.test(cellText(cell)))
      .map((cell) => keys.read(field, cell))
      .filter((read) => read.length > 0),
  );
  return byField.some((places) => places.length > 1) ? [] : byField.flat(2);
}

/** The keys by which a job would look for someone else in this row. */
export function rivalsIn({ strangers }: RowHit): KeyValue[] {
  return strangers.filter(({ isKey, besideTheirs }) => isKey && !besideTheirs);
}

export function ownerOf(person: Person, hit: RowHit): Owner {
  const rivals = rivalsIn(hit);
  const own = hit.found.filter(({ trace }) => !trace.shared);
  if (own.length === 0) return rivals.length > 0 ? 'other' : ownerOfShared(person, hit);

  const isExact = ({ field }: KeyValue): boolean => keyOf(field).kind === 'exact';
  const isOthers = (key: KeyValue): boolean => person.othersKeys.has(nameOf(key));
  const firm = own.filter(({ trace }) => trace.source !== 'learnt');
  const asKey = firm.filter(({ column }) => column?.isKey);
  if (rivals.length === 0 || asKey.some(({ trace }) => isExact(trace))) return 'theirs';

  // A relative may give the person's phone, but has a member number of their own.
  const clashes = (rival: KeyValue): boolean =>
    isExact(rival) && (isOthers(rival) || person.traces.some(({ field }) => field === rival.field));
  if (rivals.some(clashes)) return 'mention';
  if (asKey.length > 0) return 'theirs';
  if (rivals.some(isOthers)) return 'mention';

  // The row's key is nobody's. It is the person's other phone, say, unless the row gives their key as a referrer's.
  const standsAlone = ({ trace, isWhole }: RowHit['found'][number]): boolean =>
    isWhole && !hit.strangers.some(({ field }) => field === trace.field);
  const isTrusted = ({ source, cited }: Trace): boolean => hit.isNamed || (source !== 'learnt' && !cited);
  return own.some((place) => standsAlone(place) && isTrusted(place.trace)) ? 'theirs' : 'mention';
}

function ownerOfShared(person: Person, { found, strangers, loose, isNamed }: RowHit): Owner {
  if ([...strangers, ...loose].some((key) => person.othersKeys.has(nameOf(key)))) return 'other';
  if (isNamed && found.some(({ trace }) => trace.shared === 'family')) return 'theirs';
  if (strangers.length > 0) return 'other';
  return found.some(({ trace }) => trace.source === 'asked') ? 'theirs' : 'shared';
}

/** A family's phone is the person's too. A placeholder is nobody's. */
export function isPersonal({ shared, source }: Trace): boolean {
  return !shared || source === 'asked' || (shared === 'family' && source === 'stored');
}
