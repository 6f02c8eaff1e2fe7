// A friend's record in a change set, cell by cell.

import Big from 'big.js';
import type { Reading } from '../../../rules/cells/read.js';
import type { FriendChange } from '../../../rules/changes/friend-change.js';
import { isPartOfValue } from '../../../rules/changes/friend-change.js';
import { applyTo, fromStored, isCustom, isSame, type Stored } from '../../../rules/changes/stored-values.js';
import { type Mapping, targetName } from '../../../rules/plan/plan.js';
import { Fault } from '../../../vocabulary/faults.js';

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

/** Whether rows that read so would have made this change. A cell that cannot be read by itself says nothing. */
export function isMadeBy(cells: ChangedCell[], rows: Reading[][]): boolean {
  const verdicts = cells.flatMap(({ index, mapping, from, to }) => {
    const readings = rows.map((row) => row[index]);
    const isCombined = mapping.combine || (isPartOfValue(mapping) && rows.length > 1);
    if (isCombined || readings.some((reading) => reading instanceof Fault)) return [];
    return readings.some((reading) => {
      const made = reading instanceof Fault ? reading : applyTo(mapping, from, reading);
      return made !== undefined && !(made instanceof Fault) && isSame(mapping, made, to);
    });
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}
