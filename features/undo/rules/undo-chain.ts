// What undo makes of one friend.
//
// The imports' changes to a value form a chain: each began with what the one before it left. Undo takes a
// link out and closes the gap, so the jobs can be undone in any order. If job 1 changed Bronze to Silver and
// job 2 Silver to Gold, then undoing job 1 leaves Gold, and corrects job 2's old value to Bronze.

import type Big from 'big.js';
import {
  beganAttributes,
  type FriendChange,
  isChanged,
  isPartOfValue,
  type OwedChange,
} from '../../../rules/changes/friend-change.js';
import { amountAdded } from '../../../rules/changes/memory.js';
import {
  type Edit,
  holdsAttributes,
  isCustom,
  isSame,
  type Stored,
  type StoredFriend,
} from '../../../rules/changes/stored-values.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import { addsNumbers, countsById, targetName } from '../../../rules/plan/plan.js';
import { ChainMemory, type Owner } from './chain-memory.js';
import { type Move, overwrites, replay, takeBack } from './take-back.js';

export interface PastImport {
  mappings: Mapping[];
  /** For each of the undo's mappings, the index of this import's mapping of that target, or -1. */
  indexes: number[];
  isBeingUndone: boolean;
}

export interface Undoing {
  edit: Edit | undefined;
  /** How many cells get their old value back. */
  restored: number;
  /** The indexes of the mappings whose value stays, as it has changed since. */
  kept: number[];
  /** The other jobs' changes that have a new correction. */
  corrected: OwedChange[];
  /** The runs' entries that change with the values. */
  memory: ChainMemory['changed'];
}

/** One import's change in the chain. It is copied to be corrected, since `undoFor` may be called again with it. */
interface Link {
  change: OwedChange;
  run: PastImport;
  isCorrected: boolean;
}

/** What one link did to one target. */
interface Cell {
  link: Link;
  index: number;
  mapping: Mapping;
  move: Move;
  /** The move as the import made it, before any correction. */
  made: Move;
  owner: Owner;
}

/** `changes` are the friend's, oldest first: those to undo, and those of other jobs that it may affect. */
export function undoFor(
  mappings: Mapping[],
  imports: Map<number, PastImport>,
  friend: StoredFriend,
  changes: OwedChange[],
  entries: ChainMemory['changed'] = [],
): Undoing {
  const memory = new ChainMemory(entries);
  const chain = changes.map((change): Link => {
    const run = imports.get(change.runId);
    if (!run) throw new RangeError(`Run ${change.runId} is not among the imports`);
    return { change, run, isCorrected: false };
  });
  const values: Edit['values'] = mappings.map(() => undefined);
  const later: Link[] = [];
  let whenEmpty: Edit['whenEmpty'];
  let restored = 0;
  const kept: number[] = [];

  for (let link = chain.pop(); link; link = chain.pop()) {
    if (!link.run.isBeingUndone) {
      later.unshift(link);
      continue;
    }
    for (let target = 0; target < mappings.length; target++) {
      const cell = cellOf(link, target, memory);
      const wasChanged = isChanged(link.change, link.run.indexes[target] ?? -1);
      if (wasChanged) kept.push(target);
      if (!cell || (isCustom(cell.mapping) && !holdsAttributes(friend))) continue;
      const value = values[target] === undefined ? friend.values[target] : values[target];
      const old = takeOut(
        cell,
        cellsOf(chain, target, memory),
        cellsOf(later, target, memory),
        value ?? null,
        memory,
      );
      // A total that stays goes on holding its purchases. An addition's may be counted again in any case.
      if (old !== undefined || addsById(cell.mapping)) memory.drop(cell.owner);
      if (old === undefined) continue;
      values[target] = old;
      if (!wasChanged) continue;
      kept.pop();
      restored++;
    }
    if (beganAttributes(link.change) && changesAttributes(link)) {
      whenEmpty = (link.change.correction ?? link.change).container === null ? null : 'null';
      const heir = later.find(changesAttributes);
      if (heir && !beganAttributes(heir.change)) correctionOf(heir).container = whenEmpty;
    }
  }

  // Even if the key has gone already, a write is needed to turn an empty `{}` back into NULL.
  const mayEmpty = whenEmpty !== undefined && friend.container === 'object';
  const needsWrite = mappings.some((mapping, target) => {
    const value = values[target];
    if (value === undefined) return false;
    return !isSame(mapping, friend.values[target] ?? null, value) || (mayEmpty && value === null);
  });
  return {
    edit: needsWrite ? { friend, values, whenEmpty } : undefined,
    restored,
    kept,
    memory: memory.changed,
    corrected: later.filter((link) => link.isCorrected).map((link) => link.change),
  };
}

/**
 * Corrects the later imports' changes as if this one had never been made, and gives what the friend's present
 * `value` then becomes. Undefined leaves the value alone, because a later import or an edit has overwritten the move.
 */
function takeOut(
  { mapping, move, made, owner }: Cell,
  earlier: Cell[],
  later: Cell[],
  value: Stored,
  memory: ChainMemory,
): Stored | undefined {
  const replaces = overwrites(mapping, move, made);
  let [rest, amount] = [move, made];
  function takeRestFrom(held: Stored): Stored | undefined {
    // Someone has edited the value since this overwrite, so the value from before it will never come back.
    // Earlier additions were part of that value only, and undoing them later must subtract nothing.
    if (earlier.length > 0 && !isSame(mapping, held, rest.to) && replaces) {
      for (const cell of earlier)
        if (mapping.kind === 'number' && cell.mapping.mode === 'add') markOverwritten(cell);
    }
    return takeBack(mapping, rest, amount, held);
  }

  for (const next of later) {
    const from = takeRestFrom(next.move.from);
    if (from === undefined) return undefined;
    const correction = correctionOf(next.link);
    correction.from[next.index] = from;
    // A purchase that the later import gave too stays, and is from now on that import's own.
    const passed = memory.passOn(owner, next.owner);
    if (!isPartOfValue(mapping)) memory.handOver(owner, next.owner);
    if (!isPartOfValue(mapping) || overwrites(next.mapping, next.move, next.made)) return undefined;
    let to = replay(next.mapping, next.move, from);
    if (to === undefined) return undefined;
    if (!passed.eq(0)) {
      to = passed.plus(to ?? 0).toFixed();
      amount = additionOf(amountAdded(memory.of(owner)));
    }
    correction.to[next.index] = to;
    rest = { from: to, to: next.move.to };
  }
  return takeRestFrom(value);
}

function cellsOf(links: Link[], target: number, memory: ChainMemory): Cell[] {
  return links.flatMap((link) => cellOf(link, target, memory) ?? []);
}

function cellOf(link: Link, target: number, memory: ChainMemory): Cell | undefined {
  const { change, run } = link;
  const index = run.indexes[target] ?? -1;
  const mapping = run.mappings[index];
  if (!mapping) return undefined;
  const owner = { runId: change.runId, target: targetName(mapping.target) };
  const entries = memory.of(owner);
  if (!isChanged(change, index) && entries.length === 0) return undefined;
  const move = moveIn(change.correction ?? change, index);
  // What purchases add changes as other imports are undone, and the memory knows it.
  const made = addsById(mapping) ? additionOf(amountAdded(entries)) : moveIn(change, index);
  const isOverwritten = addsNumbers(mapping) && move.to === null;
  return isOverwritten ? undefined : { link, index, mapping, move, made, owner };
}

function addsById(mapping: Mapping): boolean {
  return addsNumbers(mapping) && countsById(mapping);
}

function additionOf(amount: Big): Move {
  return { from: '0', to: amount.toFixed() };
}

/** Marks an addition that undo must skip. The mark is a new value of null, which a real addition never has. */
function markOverwritten({ link, index }: Cell): void {
  correctionOf(link).to[index] = null;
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

/** A purchase and a refund that cancelled out become a change once the earlier import is undone. */
function changesAttributes({ change, run }: Link): boolean {
  const moves = (index: number): boolean =>
    isChanged(change, index) || isChanged(change.correction ?? change, index);
  return run.mappings.some((mapping, index) => isCustom(mapping) && moves(index));
}
