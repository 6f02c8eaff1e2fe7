// One friend's purchases for one target, and how they differ from what is remembered.

import Big from 'big.js';
import type { MemoryEntry, Remembered } from '../changes/memory.js';
import { Agreement, type Combiner, type Given } from '../rows/combiners.js';
import { purchaseCounter, type Tally } from '../stats.js';

const ZERO = new Big(0);

/** A purchase counts once, whatever its number of rows. */
export class Purchases implements Combiner {
  /** By id: its amounts, which must agree. Null while it has only blank ones. */
  private readonly kept = new Map<string, Agreement | null>();
  /** The ids of rows that a status leaves out. */
  private leftOut: Set<string> | undefined;
  private firstRow = Number.POSITIVE_INFINITY;
  private settled: Map<string, Big> | undefined;

  add(given: Given, id = ''): void {
    if (given.value === null) return;
    const amounts = this.kept.get(id) ?? new Agreement(false);
    amounts.add(given);
    this.kept.set(id, amounts);
    this.firstRow = Math.min(this.firstRow, given.row);
  }

  /** Of any row that counts, with or without an amount. */
  keep(id: string): void {
    if (!this.kept.has(id)) this.kept.set(id, null);
  }

  leaveOut(id: string, row: number): void {
    this.leftOut = (this.leftOut ?? new Set()).add(id);
    this.firstRow = Math.min(this.firstRow, row);
  }

  /** The sum, and 0 if the file only takes purchases back. */
  result(): ReturnType<Combiner['result']> {
    const amounts = [...this.amounts().values()];
    return amounts.length > 0 ? { row: this.firstRow, value: sumOf(amounts) } : undefined;
  }

  conflict(): [number, number] | undefined {
    let first: [number, number] | undefined;
    for (const amounts of this.kept.values()) {
      const rows = amounts?.conflict();
      if (rows && (!first || rows[0] < first[0])) first = rows;
    }
    return first;
  }

  /** After the last row: what each id gives now. One whose rows are all left out gives 0, and one with only blank amounts is not here. */
  amounts(): Map<string, Big> {
    if (this.settled) return this.settled;
    const amounts = new Map<string, Big>();
    this.settled = amounts;
    for (const [id, agreed] of this.kept)
      if (agreed) amounts.set(id, new Big(agreed.result()?.value as number));
    for (const id of this.leftOut ?? []) if (!this.kept.has(id)) amounts.set(id, ZERO);
    return amounts;
  }

  countInto(tally: Tally, remembered: Remembered): void {
    for (const [id, amount] of this.amounts()) {
      const was = remembered.get(id);
      if (this.kept.has(id))
        tally.add(purchaseCounter(!was ? 'new' : was.eq(amount) ? 'countedBefore' : 'changed'));
      else if (was) tally.add(purchaseCounter('takenBack'));
    }
  }
}

function sumOf(amounts: Big[]): Big {
  return amounts.reduce((sum, amount) => sum.plus(amount), ZERO);
}

/** For `add`: the ids whose amounts differ from those that are remembered. */
export function differences(amounts: Map<string, Big>, remembered: Remembered): MemoryEntry[] {
  return entriesFor(amounts, remembered).filter(({ amount, was }) => !amount.eq(was));
}

/** For `set`: all that the file gives, and 0 for each remembered id that it lacks. */
export function replacements(amounts: Map<string, Big>, remembered: Remembered): MemoryEntry[] {
  const all = new Map([...Array.from(remembered.keys(), (id) => [id, ZERO] as const), ...amounts]);
  return entriesFor(all, remembered).filter(({ amount, was }) => !(amount.eq(0) && was.eq(0)));
}

function entriesFor(amounts: Map<string, Big>, remembered: Remembered): MemoryEntry[] {
  return Array.from(amounts, ([id, amount]) => ({ id, amount, was: remembered.get(id) ?? ZERO }));
}
