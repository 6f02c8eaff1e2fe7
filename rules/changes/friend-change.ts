// What a run did to a friend, as it is kept for undo.

import { type Mapping, targetName } from '../plan/plan.js';
import type { Edit, Stored } from './stored-values.js';

/** `from` and `to` have a value for each of the run's mappings. They are equal where it changed nothing. */
export interface FriendChange {
  id: string;
  container: string | null;
  from: Stored[];
  to: Stored[];
}

/** An import's change that is not undone yet. */
export interface OwedChange extends FriendChange {
  runId: number;
  chunk: number;
  /** This change as if an earlier one, now undone, had never been made. Undo uses it in place of the original. */
  correction?: FriendChange;
}

export function changeOf({ friend, values }: Edit): FriendChange {
  return {
    id: friend.id,
    container: friend.container,
    from: values.map((to, index) => (to === undefined ? null : (friend.values[index] ?? null))),
    to: values.map((to) => to ?? null),
  };
}

export function isChanged({ from, to }: FriendChange, index: number): boolean {
  return from[index] !== to[index];
}

export function cellsChanged(change: FriendChange): number {
  return change.to.filter((_, index) => isChanged(change, index)).length;
}

/** For each of `mappings`, the index of the one among `others` that has its target, or -1. */
export function indexesIn(others: Mapping[], mappings: Mapping[]): number[] {
  const names = others.map(({ target }) => targetName(target));
  return mappings.map(({ target }) => names.indexOf(targetName(target)));
}

/** True if the friend had no `custom_attribute` at all before this change. */
export function beganAttributes(change: OwedChange): boolean {
  const { container } = change.correction ?? change;
  return container === null || container === 'null';
}

/** Whether the change can be taken back even after a later one: an amount can be subtracted, and items removed. */
export function isPartOfValue({ kind, mode }: Mapping): boolean {
  return kind === 'list' || mode === 'add';
}
