// What undo makes of one friend.
//
// The imports' changes to a value form a chain: each began with what the one before it left. Undo takes a
// link out and closes the gap, so the jobs can be undone in any order. If job 1 changed Bronze to Silver and
// job 2 Silver to Gold, then undoing job 1 leaves Gold, and corrects job 2's old value to Bronze.
import { type Edit, holdsAttributes, isSame, type Stored, type StoredFriend } from './changes.js';
import { type Mapping, targetName } from './plan.js';
import { buildsOnOldValue, isPartOfValue, type Move, replay, takeBack } from './take-back.js';

/** `from` and `to` have a value for each of the run's mappings, and the same one where it changed nothing. */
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
  /** What undo goes by instead, since an earlier change was undone beneath this one. */
  correction?: FriendChange;
}

export interface PastImport {
  mappings: Mapping[];
  /** For each of the undo's mappings, the index of this import's mapping of that target, or -1. */
  indexes: number[];
  isBeingUndone: boolean;
}

export interface Undoing {
  edit: Edit | undefined;
  /** In cells. */
  restored: number;
  /** The later changes that have a new correction. */
  corrected: OwedChange[];
}

/** A correction replaces `change` by a copy, as `undoFor` may be asked twice. */
interface Link {
  change: OwedChange;
  run: PastImport;
  isCorrected: boolean;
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

/** `changes` are the friend's, oldest first: those to undo, and those of later imports. */
export function undoFor(
  mappings: Mapping[],
  imports: Map<number, PastImport>,
  friend: StoredFriend,
  changes: OwedChange[],
): Undoing {
  const values: Edit['values'] = mappings.map(() => undefined);
  const later: Link[] = [];
  let whenEmpty: Edit['whenEmpty'];
  let restored = 0;

  for (const change of changes.toReversed()) {
    const run = imports.get(change.runId);
    if (!run) throw new RangeError(`Run ${change.runId} is not among the imports`);
    const link = { change, run, isCorrected: false };
    if (!run.isBeingUndone) {
      later.unshift(link);
      continue;
    }
    run.indexes.forEach((index, target) => {
      const mapping = run.mappings[index];
      if (!mapping || !isChanged(change, index)) return;
      const made = moveIn(change, index);
      const move = passOn(mapping, target, moveIn(change.correction ?? change, index), made, later);
      if (!move || (isCustom(mapping) && !holdsAttributes(friend))) return;
      const value = values[target] === undefined ? friend.values[target] : values[target];
      const old = takeBack(mapping, move, made, value ?? null);
      if (old === undefined) return;
      values[target] = old;
      restored++;
    });
    if (beganAttributes(change) && changesAttributes(link)) {
      whenEmpty = (change.correction ?? change).container === null ? null : 'null';
      const heir = later.find(changesAttributes);
      if (heir && !beganAttributes(heir.change)) correctionOf(heir).container = whenEmpty;
    }
  }

  // Taking out a key that is not there still turns `{}` back into NULL.
  const mayEmpty = whenEmpty !== undefined && friend.container === 'object';
  const needsWrite = mappings.some((mapping, index) => {
    const value = values[index];
    if (value === undefined) return false;
    return !isSame(mapping, friend.values[index] ?? null, value) || (mayEmpty && value === null);
  });
  return {
    edit: needsWrite ? { friend, values, whenEmpty } : undefined,
    restored,
    corrected: later.filter((link) => link.isCorrected).map((link) => link.change),
  };
}

/**
 * Takes `move` back from the later changes of its target. Gives what is then to be taken back from the
 * friend, or undefined if one of them, or an edit between them, has overwritten the value.
 */
function passOn(mapping: Mapping, target: number, move: Move, made: Move, later: Link[]): Move | undefined {
  let rest = move;
  for (const link of later) {
    const index = link.run.indexes[target] ?? -1;
    const theirs = link.run.mappings[index];
    if (!theirs || !isChanged(link.change, index)) continue;
    const next = moveIn(link.change.correction ?? link.change, index);
    const from = takeBack(mapping, rest, made, next.from);
    if (from === undefined) return undefined;
    const correction = correctionOf(link);
    correction.from[index] = from;
    const to = isPartOfValue(mapping) && buildsOnOldValue(theirs) ? replay(theirs, next, from) : undefined;
    if (to === undefined) return undefined;
    correction.to[index] = to;
    rest = { from: to, to: next.to };
  }
  return rest;
}

function correctionOf(link: Link): FriendChange {
  const { id, container, from, to } = link.change.correction ?? link.change;
  const correction = { id, container, from: [...from], to: [...to] };
  link.change = { ...link.change, correction };
  link.isCorrected = true;
  return correction;
}

function moveIn({ from, to }: FriendChange, index: number): Move {
  return { from: from[index] ?? null, to: to[index] ?? null };
}

function isCustom({ target }: Mapping): boolean {
  return target.store === 'custom';
}

function changesAttributes({ change, run }: Link): boolean {
  return run.mappings.some((mapping, index) => isCustom(mapping) && isChanged(change, index));
}
