// What a friend's rows do to the stored values.
import Big from 'big.js';
import { Fault } from '../../vocabulary/faults.js';
import type { Mapping } from '../plan/plan.js';
import type { Asked } from '../rows/combiners.js';
import { withoutLookalikes } from '../text.js';

/** A field's text, or a custom value as JSON text, so that undo loses no digit. Null is NULL, or an absent key. */
export type Stored = string | null;

export interface StoredFriend {
  id: string;
  /** The JSON type of `custom_attribute`; null for SQL NULL. */
  container: string | null;
  /** One for each mapping. */
  values: Stored[];
}

export interface Edit {
  friend: StoredFriend;
  /** One for each mapping; undefined leaves the value alone. */
  values: (Stored | undefined)[];
  /** What `custom_attribute` becomes if no key is left in it: JSON null or SQL NULL instead of `{}`. */
  whenEmpty?: 'null' | null;
}

const HOLDS_SEVERAL = new Fault('type_conflict');
const HOLDS_NO_NUMBER = new Fault('type_conflict.number');
const HOLDS_NO_LIST = new Fault('type_conflict.list');
const JSON_NUMBER = /^-?\d/;

export function isCustom(mapping: Mapping): boolean {
  return mapping.target.store === 'custom';
}

export function holdsAttributes({ container }: StoredFriend): boolean {
  return container === 'object' || container === 'null' || container === null;
}

export function isEmpty(mapping: Mapping, stored: Stored): boolean {
  if (stored === null || !isCustom(mapping)) return !stored;
  return stored === 'null' || stored === '""' || (stored === '[]' && mapping.kind === 'list');
}

export function fromStored(mapping: Mapping, stored: Stored): unknown {
  return stored !== null && isCustom(mapping) ? JSON.parse(stored) : stored;
}

/** Postgres and JavaScript spell JSON differently: 1.50 and 1.5, or `["a", "b"]` and `["a","b"]`. */
export function isSame({ kind }: Mapping, a: Stored, b: Stored): boolean {
  if (a === b || a === null || b === null) return a === b;
  if (kind === 'number') return Number(a) === Number(b) && Big(a).eq(b);
  return kind === 'list' && JSON.stringify(JSON.parse(a)) === JSON.stringify(JSON.parse(b));
}

/** What the target holds afterwards, undefined if it stays as it is, or why it cannot take what is asked. */
export function applyTo(mapping: Mapping, from: Stored, asked: Asked): Stored | undefined | Fault {
  if (asked === undefined || (mapping.mode === 'fill' && !isEmpty(mapping, from))) return undefined;
  if (mapping.keepsBest && isBest(mapping, from, asked)) return undefined;
  const to = asked === null ? null : valueAfter(mapping, from, asked);
  return to === undefined || to instanceof Fault || !isSame(mapping, from, to) ? to : undefined;
}

/** The CMS may have stored a time with the day. */
export function storedDayOf(stored: Stored): string | undefined {
  return /^"(\d{4}-\d\d-\d\d)/.exec(stored ?? '')?.[1];
}

/** Whether the stored value wins a `min` or `max`. One that is no number or no date takes no part. */
function isBest({ kind, combine }: Mapping, stored: Stored, asked: Asked): boolean {
  const number = /^"?(-?\d+(?:\.\d+)?)"?$/.exec(stored ?? '')?.[1];
  const held = kind === 'date' ? storedDayOf(stored) : number && Number(number);
  if (held === undefined) return false;
  return combine === 'max' ? held >= (asked as typeof held) : held <= (asked as typeof held);
}

function valueAfter(mapping: Mapping, from: Stored, asked: NonNullable<Asked>): string | undefined | Fault {
  if (!isCustom(mapping)) return String(asked);
  if (Array.isArray(asked)) return listAfter(mapping, from, asked);
  if (mapping.mode === 'add') {
    const before = isEmpty(mapping, from) ? '0' : String(from);
    return JSON_NUMBER.test(before)
      ? Big(before)
          .plus(asked as number | Big)
          .toFixed()
      : HOLDS_NO_NUMBER;
  }
  if (from?.[0] === '[' || from?.[0] === '{') return HOLDS_SEVERAL;
  return asked instanceof Big ? asked.toFixed() : JSON.stringify(asked);
}

function listAfter(mapping: Mapping, from: Stored, items: string[]): string | undefined | Fault {
  const held: unknown = isEmpty(mapping, from) ? [] : fromStored(mapping, from);
  const isList = Array.isArray(held) && held.every((item) => typeof item === 'string');
  // An item that is stored keeps its spelling, and no twin that looks the same joins it.
  const before = byLook(isList ? held : []);
  const given = byLook(items);
  if (mapping.mode !== 'add' && mapping.mode !== 'remove') {
    if (from?.[0] === '{') return HOLDS_NO_LIST;
    return JSON.stringify([...given].map(([look, item]) => before.get(look) ?? item));
  }
  if (!isList) return HOLDS_NO_LIST;
  const after =
    mapping.mode === 'add'
      ? [...held, ...[...given].filter(([look]) => !before.has(look)).map(([, item]) => item)]
      : held.filter((item) => !given.has(withoutLookalikes(item)));
  return after.length === held.length ? undefined : JSON.stringify(after);
}

function byLook(items: string[]): Map<string, string> {
  return new Map(items.map((item) => [withoutLookalikes(item), item]));
}

/** What is `added` to a number or a list loses nothing. */
export type Effect = 'filled' | 'added' | 'overwritten' | 'cleared';

export function effectOf(mapping: Mapping, from: Stored, to: Stored): Effect {
  if (to === null) return 'cleared';
  if (isEmpty(mapping, from)) return 'filled';
  if (mapping.kind !== 'list') return mapping.mode === 'add' ? 'added' : 'overwritten';
  const [before, after] = [fromStored(mapping, from), new Set(fromStored(mapping, to) as unknown[])];
  const hasGrown =
    Array.isArray(before) && after.size > before.length && before.every((item) => after.has(item));
  return hasGrown ? 'added' : 'overwritten';
}
