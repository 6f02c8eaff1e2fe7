// Takes one change back from a value, which others may have changed again since.

import Big from 'big.js';
import { isPartOfValue } from '../../../rules/changes/friend-change.js';
import { isSame, type Stored } from '../../../rules/changes/stored-values.js';
import type { Mapping } from '../../../rules/plan/plan.js';

/** One change of one value. */
export interface Move {
  from: Stored;
  to: Stored;
}

/**
 * Whether the move replaces the old value, rather than adding to it. `made` is the move as the import made it.
 *
 * An addition can come to count as a replacement. If job 1 set 10 to 50 and job 2 added 5, undoing job 1 corrects
 * job 2's move to "from 10 to 55". That shows in its amount, which is no longer the 5 that was added.
 */
export function overwrites({ kind, mode }: Mapping, move: Move, made: Move): boolean {
  if (mode !== 'add' && mode !== 'remove') return true;
  return kind !== 'list' && withSum(move, '0') !== withSum(made, '0');
}

/** What `value` would be without `move`, or undefined if someone has overwritten the move since. */
export function takeBack(mapping: Mapping, move: Move, made: Move, value: Stored): Stored | undefined {
  if (isSame(mapping, value, move.to)) return move.from;
  if (!isPartOfValue(mapping) || isNothing(value)) return undefined;
  if (mapping.kind !== 'list') return withSum({ from: made.to, to: made.from }, value);
  const rest = withItems({ from: move.to, to: move.from }, value);
  if (rest === value) return undefined;
  return rest === '[]' && isNothing(move.from) ? move.from : rest;
}

/** What `move` would have made of `value`, or undefined if that is not a number or a list as the move needs. */
export function replay(mapping: Mapping, move: Move, value: Stored): Stored | undefined {
  return mapping.kind === 'list' ? withItems(move, value) : withSum(move, value);
}

function isNothing(stored: Stored): boolean {
  return stored === null || stored === 'null' || stored === '""';
}

function numberIn(stored: Stored): Big | undefined {
  if (stored === null || isNothing(stored)) return new Big(0);
  return /^-?\d/.test(stored) ? new Big(stored) : undefined;
}

function withSum(move: Move, value: Stored): Stored | undefined {
  const [from, to, number] = [move.from, move.to, value].map(numberIn);
  return from && to && number?.plus(to).minus(from).toFixed();
}

function itemsIn(stored: Stored): string[] | undefined {
  if (stored === null || isNothing(stored)) return [];
  const list: unknown = JSON.parse(stored);
  return Array.isArray(list) && list.every((item) => typeof item === 'string') ? list : undefined;
}

/** Adds and removes the items that `move` did. Gives `value` itself if that changes nothing. */
function withItems(move: Move, value: Stored): Stored | undefined {
  const items = itemsIn(value);
  if (!items) return undefined;
  const [from, to] = [new Set(itemsIn(move.from)), new Set(itemsIn(move.to))];
  const present = new Set(items);
  const staying = items.filter((item) => to.has(item) || !from.has(item));
  const coming = [...to].filter((item) => !from.has(item) && !present.has(item));
  if (staying.length === items.length && coming.length === 0) return value;
  return JSON.stringify([...staying, ...coming]);
}
