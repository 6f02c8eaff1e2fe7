// What a friend's rows do to the stored values, and what undo makes of that.
import type { Mapping } from './plan.js';
import type { Value, Values } from './row-check.js';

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

/** A value that the job left alone has the same `from` and `to`. */
export interface FriendChange {
  id: string;
  container: string | null;
  from: Stored[];
  to: Stored[];
}

/** What the valid rows of one friend ask for. They may arrive in any order. */
export class Request {
  rowCount = 1;
  /** The row that each value comes from, once there are several rows. */
  private rows: number[] | undefined;

  constructor(
    private readonly firstRow: number,
    readonly values: Values,
  ) {}

  rowOf(index: number): number {
    return this.rows?.[index] ?? this.firstRow;
  }

  /** As if applied in file order: the last value wins, but `fill` leaves no room after the first. */
  add(mappings: Mapping[], row: number, values: Values): void {
    this.rowCount++;
    this.rows ??= [];
    for (let index = 0; index < values.length; index++) {
      if (values[index] === undefined) continue;
      const outranks = mappings[index]?.mode === 'fill' ? row < this.rowOf(index) : row > this.rowOf(index);
      if (this.values[index] !== undefined && !outranks) continue;
      this.values[index] = values[index];
      this.rows[index] = row;
    }
  }
}

function isCustom(mapping: Mapping): boolean {
  return mapping.target.store === 'custom';
}

export function holdsAttributes({ container }: StoredFriend): boolean {
  return container === 'object' || container === 'null' || container === null;
}

/** False if the friend's `custom_attribute` is something that the requested values cannot merge into. */
export function canTake(mappings: Mapping[], friend: StoredFriend, requested: Values): boolean {
  return (
    holdsAttributes(friend) ||
    mappings.every((mapping, index) => !isCustom(mapping) || requested[index] === undefined)
  );
}

function isEmpty(mapping: Mapping, stored: Stored): boolean {
  return stored === null || (isCustom(mapping) ? stored === 'null' || stored === '""' : stored === '');
}

function toStored(mapping: Mapping, value: Value | null): Stored {
  if (value === null) return null;
  return isCustom(mapping) ? JSON.stringify(value) : String(value);
}

export function fromStored(mapping: Mapping, stored: Stored): unknown {
  return stored !== null && isCustom(mapping) ? JSON.parse(stored) : stored;
}

export function isSame(mapping: Mapping, a: Stored, b: Stored): boolean {
  // Postgres and JavaScript spell numbers differently: 1.50 and 1.5, or 1e21 and its digits.
  return a === b || (mapping.kind === 'number' && a !== null && b !== null && Number(a) === Number(b));
}

/** Undefined if the friend would not change. */
export function editFor(mappings: Mapping[], friend: StoredFriend, requested: Values): Edit | undefined {
  if (!canTake(mappings, friend, requested)) return undefined;
  const values = mappings.map((mapping, index) => {
    const value = requested[index];
    const from = friend.values[index] ?? null;
    if (value === undefined || (mapping.mode === 'fill' && !isEmpty(mapping, from))) return undefined;
    const to = toStored(mapping, value);
    return isSame(mapping, from, to) ? undefined : to;
  });
  return values.some((value) => value !== undefined) ? { friend, values } : undefined;
}

export type Effect = 'filled' | 'overwritten' | 'cleared';

export function effectOf(mapping: Mapping, from: Stored, to: Stored): Effect {
  if (to === null) return 'cleared';
  return isEmpty(mapping, from) ? 'filled' : 'overwritten';
}

export function changeOf({ friend, values }: Edit): FriendChange {
  return {
    id: friend.id,
    container: friend.container,
    from: values.map((to, index) => (to === undefined ? null : (friend.values[index] ?? null))),
    to: values.map((to) => to ?? null),
  };
}

export function cellsChanged({ from, to }: FriendChange): number {
  return to.filter((value, index) => value !== from[index]).length;
}

/** Puts back each value that still is what the job wrote. Undefined if there is none. */
export function undoFor(mappings: Mapping[], friend: StoredFriend, change: FriendChange): Edit | undefined {
  const values = mappings.map((mapping, index) => {
    const [from = null, to = null, now = null] = [change.from[index], change.to[index], friend.values[index]];
    if (from === to || (isCustom(mapping) && !holdsAttributes(friend))) return undefined;
    return isSame(mapping, now, to) ? from : undefined;
  });
  if (values.every((value) => value === undefined)) return undefined;
  const { container } = change;
  return { friend, values, whenEmpty: container === null || container === 'null' ? container : undefined };
}
