// Temporal hands steps out in the order they came. These shares keep part of every worker free for the others.
import type { Run } from '../../db/runs/runs.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { Outage } from './outage.js';

/** By the name of a group of steps, the part of a worker's slots that they may hold together. */
export type Shares = Record<string, number>;

export function sharesOf({ kind, accountId }: Pick<Run, 'kind' | 'accountId'>): Shares {
  const { writes, asksLine } = RUN_KINDS[kind];
  return {
    [`account ${accountId}`]: 3 / 4,
    ...(!writes && { [`checks of account ${accountId}`]: 1 / 3 }),
    ...(asksLine && { 'steps that ask LINE': 1 / 2 }),
  };
}

/** A share of 0 is one slot, so that a step that kills its worker stops taking others with it. */
export const SUSPECTS: Shares = { 'steps that have died': 0 };

/** Short steps that call a server which may hang. They leave room to pause, cancel and finish. */
export function storageCallsOf({ accountId }: { accountId: number }): Shares {
  return { 'calls to storage': 1 / 2, [`calls to storage of account ${accountId}`]: 3 / 8 };
}

export const WEBHOOKS: Shares = { webhooks: 1 / 4 };

export class Slots {
  private readonly held = new Map<string, number>();

  constructor(private readonly count: number) {}

  /** A step that finds a share used up goes back to Temporal: waiting here would hold a slot too. */
  async within<T>(shares: Shares, work: () => Promise<T>): Promise<T> {
    for (const [group, share] of Object.entries(shares)) {
      if ((this.held.get(group) ?? 0) >= Math.max(1, Math.floor(this.count * share)))
        throw new Outage('busy');
    }
    this.add(shares, 1);
    try {
      return await work();
    } finally {
      this.add(shares, -1);
    }
  }

  private add(shares: Shares, steps: number): void {
    for (const group of Object.keys(shares)) {
      const held = (this.held.get(group) ?? 0) + steps;
      if (held === 0) this.held.delete(group);
      else this.held.set(group, held);
    }
  }
}
