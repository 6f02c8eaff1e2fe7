// A look at a wide file holds tens of megabytes, so the API takes only a few at a time.

import PQueue from 'p-queue';
import { WrongCall } from '../vocabulary/faults.js';

const AT_ONCE = 4;
/** So that one account leaves room for the others. */
const OF_AN_ACCOUNT = { atOnce: 2, waiting: 20 };

export class PreviewTurns {
  private readonly all = new PQueue({ concurrency: AT_ONCE });
  private readonly accounts = new Map<number, PQueue>();

  /** `work` is never begun for a caller who has left meanwhile. */
  async take<T>(accountId: number, left: AbortSignal, work: (left: AbortSignal) => Promise<T>): Promise<T> {
    const own = this.accounts.get(accountId) ?? this.newLine(accountId);
    if (own.size >= OF_AN_ACCOUNT.waiting) throw new WrongCall('too_many_previews');
    // The work runs outside the queues, which keep finished tasks, and so their results, for as long as any wait.
    const endTurn = await new Promise<() => void>((begin) => {
      void own.add(() => this.all.add(() => new Promise<void>(begin)));
    });
    try {
      left.throwIfAborted();
      return await work(left);
    } finally {
      endTurn();
    }
  }

  private newLine(accountId: number): PQueue {
    const line = new PQueue({ concurrency: OF_AN_ACCOUNT.atOnce });
    this.accounts.set(accountId, line);
    return line.on('idle', () => this.accounts.delete(accountId));
  }
}
