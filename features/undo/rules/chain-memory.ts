// What undo does to the purchases and times that the imports of one friend's chain remember.

import Big from 'big.js';
import { amountAdded, type MemoryEntry } from '../../../rules/changes/memory.js';

/** One run's entries for one target. */
export interface Owner {
  runId: number;
  target: string;
}

type Entries = Owner & { entries: MemoryEntry[] };

const keyOf = ({ runId, target }: Owner): string => `${runId} ${target}`;

/** Works on a copy, and lists what it has changed. */
export class ChainMemory {
  private readonly byOwner: Map<string, Entries>;
  private readonly changedKeys = new Set<string>();

  constructor(all: Entries[]) {
    this.byOwner = new Map(all.map((own) => [keyOf(own), own]));
  }

  get changed(): Entries[] {
    return [...this.changedKeys].flatMap((key) => this.byOwner.get(key) ?? []);
  }

  of(owner: Owner): MemoryEntry[] {
    return this.byOwner.get(keyOf(owner))?.entries ?? [];
  }

  /** Leaves to `later` each id that it has too, as if `undone` had never counted it. Gives what those had added. */
  passOn(undone: Owner, later: Owner): Big {
    const own = new Map(this.of(undone).map((entry) => [entry.id, entry]));
    const passed = this.of(later).flatMap(({ id }) => own.get(id) ?? []);
    if (passed.length === 0) return new Big(0);
    this.set(
      later,
      this.of(later).map((entry) => ({ ...entry, was: (own.get(entry.id) ?? entry).was })),
    );
    for (const { id } of passed) own.delete(id);
    this.set(undone, [...own.values()]);
    return amountAdded(passed);
  }

  /** For a value that `later` has built on and keeps. Its own undo then restores the value, and the memory with it. */
  handOver(undone: Owner, later: Owner): void {
    if (this.of(undone).length > 0) this.set(later, [...this.of(later), ...this.of(undone)]);
    this.drop(undone);
  }

  drop(owner: Owner): void {
    if (this.of(owner).length > 0) this.set(owner, []);
  }

  private set({ runId, target }: Owner, entries: MemoryEntry[]): void {
    const key = keyOf({ runId, target });
    this.byOwner.set(key, { runId, target, entries });
    this.changedKeys.add(key);
  }
}
