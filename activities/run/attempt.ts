import { activityInfo, Context } from '@temporalio/activity';
import { log } from '../../runtime/log.js';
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

  /** Marks this attempt as failed, not dead. The next one reads that from its heartbeat, even while Postgres is down. */
  signOff(): void {
    this.context.heartbeat({ ...this.counts, failedAttempt: this.context.info.attempt });
  }

  /** The attempt before this one never signed off: its worker was killed, or froze past the heartbeat. */
  get followsDeath(): boolean {
    const { attempt, heartbeatDetails } = this.context.info;
    return attempt > 1 && heartbeatDetails?.failedAttempt !== attempt - 1;
  }
}

/**
 * Does `work` if it is still needed. An attempt that another has overtaken may fail in any way, say on a
 * file that has been replaced since, and that must not end a run which is going well.
 */
export async function unlessDone(isNeeded: () => Promise<boolean>, work: () => Promise<void>): Promise<void> {
  if (!(await isNeeded())) return;
  try {
    await work();
  } catch (error) {
    if (await isNeeded()) throw error;
    const { activityType: step, workflowExecution } = activityInfo();
    log.info({ step, workflow: workflowExecution?.workflowId }, 'An attempt was overtaken');
  }
}
