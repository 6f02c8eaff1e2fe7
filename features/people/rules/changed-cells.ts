// A friend's record in a change set, cell by cell.

import Big from 'big.js';
import type { FriendChange } from '../../../rules/changes/friend-change.js';
import { fromStored, isCustom, type Stored } from '../../../rules/changes/stored-values.js';
import { type Mapping, targetName } from '../../../rules/plan/plan.js';

export interface ChangedCell {
  index: number;
  mapping: Mapping;
  target: string;
  from: Stored;
  to: Stored;
}

export function changedCells(mappings: Mapping[], change: FriendChange): ChangedCell[] {
  return mappings.flatMap((mapping, index) => {
    const [from = null, to = null] = [change.from[index], change.to[index]];
    return from === to ? [] : [{ index, mapping, target: targetName(mapping.target), from, to }];
  });
}

/** A number keeps every digit, and a list is JSON. */
export function asText(mapping: Mapping, stored: Stored): string {
  if (stored === null || !isCustom(mapping)) return stored ?? '';
  if (stored === 'null') return '';
  return stored[0] === '"' ? JSON.parse(stored) : stored;
}

/** A number that JavaScript would round comes as text. */
export function asJson(mapping: Mapping, stored: Stored): unknown {
  const value = fromStored(mapping, stored);
  if (typeof value !== 'number') return value;
  return Number.isFinite(value) && Big(String(stored)).eq(value) ? value : stored;
}
