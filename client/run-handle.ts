import {
  ApplicationFailure,
  CancelledFailure,
  TerminatedFailure,
  WorkflowFailedError,
  type WorkflowHandle,
  WorkflowNotFoundError,
} from '@temporalio/client';
import type { Progress, RunResult } from '../vocabulary/runs.js';
import { pauseSignal, progressQuery, resumeSignal } from '../vocabulary/signals.js';

/** How a workflow ended. The job's row has the lasting record, with the messages. */
export type Ending =
  | ({ ending: 'finished' } & RunResult)
  | { ending: 'failed'; code: string; message: string }
  | { ending: 'cancelled' }
  /** The job is not over: friendmap starts it again within minutes. */
  | { ending: 'terminated' };

export class NotRunningError extends Error {
  override name = 'NotRunningError';
}

/** Temporal's code for a history that the worker's release cannot replay. */
const NOT_REPLAYED = 'TMPRL1100';

type Events = NonNullable<Awaited<ReturnType<WorkflowHandle['fetchHistory']>>['events']>;

/** @internal A cancel outweighs whatever came after it. */
export function lastRequestIn(events: Events): 'pause' | 'resume' | 'cancel' | undefined {
  if (events.some((event) => event.workflowExecutionCancelRequestedEventAttributes)) return 'cancel';
  const signals = events.map((event) => event.workflowExecutionSignaledEventAttributes?.signalName);
  return signals.findLast((name) => name === 'pause' || name === 'resume');
}

/** One run: an import, a check or any other kind. */
export class RunHandle {
  constructor(private readonly workflow: WorkflowHandle) {}

  get workflowId(): string {
    return this.workflow.workflowId;
  }

  /** Needs a live worker. */
  progress(): Promise<Progress> {
    return this.workflow.query(progressQuery);
  }

  pause(): Promise<void> {
    return this.ifRunning(() => this.workflow.signal(pauseSignal));
  }

  resume(): Promise<void> {
    return this.ifRunning(() => this.workflow.signal(resumeSignal));
  }

  cancel(): Promise<void> {
    return this.ifRunning(() => this.workflow.cancel());
  }

  /** When the workflow was started, or undefined if it is not running. One that is paused in Temporal itself is. */
  async runningSince(): Promise<Date | undefined> {
    try {
      const { status, startTime } = await this.workflow.describe();
      return ['RUNNING', 'PAUSED'].includes(status.name) ? startTime : undefined;
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw error;
    }
  }

  async wait(): Promise<Ending> {
    try {
      return { ending: 'finished', ...((await this.workflow.result()) as RunResult) };
    } catch (error) {
      const cause = error instanceof WorkflowFailedError ? error.cause : undefined;
      if (cause instanceof CancelledFailure) return { ending: 'cancelled' };
      if (cause instanceof TerminatedFailure || cause?.message.includes(NOT_REPLAYED))
        return { ending: 'terminated' };
      if (cause instanceof ApplicationFailure) {
        return { ending: 'failed', code: cause.type ?? 'internal_error', message: cause.message };
      }
      throw error;
    }
  }

  /** @internal For a workflow that is not running: whether Temporal has forgotten it, or it was cut short. */
  async wasLost(): Promise<boolean> {
    try {
      return (await this.wait()).ending === 'terminated';
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return true;
      throw error;
    }
  }

  /** @internal What a workflow that has failed was last asked to do. It may never have acted on that. */
  async lastRequest(): Promise<ReturnType<typeof lastRequestIn>> {
    const { events } = await this.workflow.fetchHistory().catch((error) => {
      if (error instanceof WorkflowNotFoundError) return { events: [] };
      throw error;
    });
    if (!events?.at(-1)?.workflowExecutionFailedEventAttributes) return undefined;
    return lastRequestIn(events);
  }

  // Temporal accepts the cancel of a workflow that has ended, so its answer alone does not tell.
  private async ifRunning(request: () => Promise<unknown>): Promise<void> {
    const notRunning = new NotRunningError(`${this.workflowId} is not running`);
    if (!(await this.runningSince())) throw notRunning;
    try {
      await request();
    } catch (error) {
      throw error instanceof WorkflowNotFoundError ? notRunning : error;
    }
  }
}
