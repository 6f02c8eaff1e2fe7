// Writes friends so that the CMS comes first.
//
// Postgres looks for a deadlock a second into a wait, and ends the transaction that looked. So a chunk is
// done with its friends well within that second, and hardly waits for a lock itself. Friends who do not
// fit into that time are postponed.

import { LRUCache } from 'lru-cache';
import type { Postponed } from '../chunks/postpone.js';
import type { Transaction } from '../database.js';
import { isCanceled, isContention, type Refusal, refusalOf } from '../sqlstate.js';

const BUDGET_MS = 600;
/** The rest of the second is for the chunk's own records, for which it may wait this long. */
const LOCK_WAIT_AFTERWARDS_MS = 300;
/** For the locks that a unique index or a trigger needs. */
const LOCK_WAIT_MS = 50;
/** A part is sized for this share of the time that there is, as the pace varies. */
const PLANNED_SHARE = 0.7;
const PARTS_AFTER_FAILURE = 10;

/**
 * For accounts that lately ran out of time, how many friends fit. Without it every chunk would lose its first
 * 600 ms. A timeout cuts it to a tenth, and each part that is written raises it to what its pace allows.
 */
const fittingParts = new LRUCache<number, number>({ max: 1000, ttl: 60_000, noUpdateTTL: true });

/** Gives undefined if a trigger dropped one of the rows without an error. */
export type Write<Result> = (ids: string[]) => Promise<Result | undefined>;

export interface Written<Result> {
  /** One for each part that was written. */
  results: Result[];
  refused: Map<string, Refusal>;
  postponed: Postponed;
}

type Attempt<Result> = { result: Result } | { failure: Refusal | 'locked' | 'late' };

/**
 * Calls `write` with all the friends, which is usually the end of it. A part that fails is rolled back
 * and tried in tenths, until the friend who is the cause stands alone.
 */
export async function writeInTime<Result>(
  tx: Transaction,
  accountId: number,
  ids: string[],
  write: Write<Result>,
): Promise<Written<Result>> {
  const written: Written<Result> = { results: [], refused: new Map(), postponed: new Map() };
  const deadline = performance.now() + BUDGET_MS;
  const parts = ids.length > 0 ? [ids] : [];
  const locked = { locked: true };
  let fit = fittingParts.get(accountId) ?? Number.POSITIVE_INFINITY;
  let last = { ms: 0, friends: 1 };

  // A statement has a cost of its own, so a part needs at least the time that the last one took.
  for (
    let ms = BUDGET_MS;
    parts[0] && ms > Math.max(last.ms, LOCK_WAIT_MS);
    ms = deadline - performance.now()
  ) {
    const part = parts[0].slice(0, Math.max(1, Math.min(fit, friendsWithin(ms, last))));
    if (part.length === parts[0].length) parts.shift();
    else parts[0] = parts[0].slice(part.length);

    const began = performance.now();
    // One friend cannot be split, and takes as long as the CMS's own write of that friend would.
    const attempt = await tryWrite(tx, ids.length === 1 ? 'default' : Math.ceil(ms), () => write(part));
    if ('result' in attempt) {
      written.results.push(attempt.result);
      last = { ms: performance.now() - began, friends: part.length };
      fit = Math.max(fit, friendsWithin(BUDGET_MS, last));
      if (fittingParts.has(accountId)) fittingParts.set(accountId, fit);
    } else if (attempt.failure === 'late' || part.length > 1) {
      const tenth = Math.ceil(part.length / PARTS_AFTER_FAILURE);
      parts.unshift(...inParts(part, tenth));
      if (attempt.failure === 'late' && ms === BUDGET_MS) fittingParts.set(accountId, tenth);
    } else if (attempt.failure === 'locked') for (const id of part) written.postponed.set(id, locked);
    else for (const id of part) written.refused.set(id, attempt.failure);
  }
  postponeRest(written, parts, fit);
  return written;
}

function postponeRest(
  { results, refused, postponed }: Written<unknown>,
  parts: string[][],
  fit: number,
): void {
  // If every attempt met a lock, it is one that all these friends need, and smaller chunks would not help.
  const locked = postponed.size > 0 && results.length + refused.size === 0;
  const measured =
    results.length > 0 ? parts.flatMap((part) => inParts(part, Math.min(fit, part.length))) : parts;
  for (const part of locked ? [parts.flat()] : measured) {
    const later = { locked };
    for (const id of part) postponed.set(id, later);
  }
}

function friendsWithin(ms: number, pace: { ms: number; friends: number }): number {
  return Math.floor((ms * PLANNED_SHARE * pace.friends) / pace.ms);
}

function inParts(ids: string[], size: number): string[][] {
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, n) => ids.slice(n * size, (n + 1) * size));
}

/** A failure leaves nothing written and nothing locked. `default` is the role's own `statement_timeout`. */
async function tryWrite<Result>(
  tx: Transaction,
  timeout: number | 'default',
  write: () => Promise<Result | undefined>,
): Promise<Attempt<Result>> {
  // A deferred constraint would refuse the whole chunk at its commit.
  await tx.run(`set constraints all immediate; savepoint part;
                set local lock_timeout = ${LOCK_WAIT_MS}; set local statement_timeout = ${timeout}`);
  const began = performance.now();
  try {
    const result = await write();
    if (result !== undefined) {
      await tx.run(`set local statement_timeout = 0;
                    set local lock_timeout = ${LOCK_WAIT_AFTERWARDS_MS}; release part`);
      return { result };
    }
  } catch (error) {
    const failure = isContention(error) ? 'locked' : isCanceled(error) ? 'late' : refusalOf(error);
    if (!failure) throw error;
    await tx.run('rollback to part; release part');
    if (failure !== 'late' || timeout !== 'default') return { failure };
    if (await isPastRoleTimeout(tx, performance.now() - began)) return { failure: { by: 'timeout' } };
    throw error;
  }
  await tx.run('rollback to part; release part');
  return { failure: { by: 'trigger' } };
}

/** If not, somebody cancelled the statement, which says nothing about the friend. */
function isPastRoleTimeout(tx: Transaction, ms: number): Promise<boolean> {
  const text = `select from pg_settings where name = 'statement_timeout' and reset_val::integer between 1 and $1`;
  return tx.exists(text, [Math.ceil(ms)]);
}
