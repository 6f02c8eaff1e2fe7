import { Context } from '@temporalio/activity';
import type { Counts } from '../../vocabulary/runs.js';

const attempts = new WeakMap<Context, Attempt>();

/** One try at a step. */
export class Attempt {
  /** Known from the step's input, or once the step has claimed its run. */
  runId: number | undefined;
  private readonly context = Context.current();
  private counts: Counts | undefined;

  static current(): Attempt {
    const context = Context.current();
    const attempt = attempts.get(context) ?? new Attempt();
    attempts.set(context, attempt);
    return attempt;
  }

  heartbeat(counts = this.counts): void {
    this.counts = counts;
    this.context.heartbeat(counts);
  }

  /** Temporal gives the last heartbeat to the next attempt, which works while Postgres is down too. */
  signOff(): void {
    this.context.heartbeat({ ...this.counts, failedAttempt: this.context.info.attempt });
  }

  /** The attempt before this one never signed off: its worker was killed, or froze past the heartbeat. */
  get followsDeath(): boolean {
    const { attempt, heartbeatDetails } = this.context.info;
    return attempt > 1 && heartbeatDetails?.failedAttempt !== attempt - 1;
  }
}
