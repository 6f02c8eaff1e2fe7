import { ApplicationFailure, Context } from '@temporalio/activity';
import { MissingRun } from '../../db/runs/runs.js';
import { describeError } from '../../runtime/errors.js';
import { log } from '../../runtime/log.js';
import { WrongCall } from '../../vocabulary/faults.js';
import type { Counts } from '../../vocabulary/runs.js';
import type { Dependencies } from './dependencies.js';

const HEARTBEAT_MS = 500;

const lastReported = new WeakMap<Context, Counts>();

export function heartbeatProgress(counts: Counts): void {
  lastReported.set(Context.current(), counts);
  Context.current().heartbeat(counts);
}

export type Step = (deps: Dependencies, input: never) => Promise<unknown>;

/** Makes an activity that heartbeats on a timer, and whose failures quote no data. */
export function asActivity(deps: Dependencies, step: Step): (input: never) => Promise<unknown> {
  return async (input) => {
    const context = Context.current();
    const timer = setInterval(() => context.heartbeat(lastReported.get(context)), HEARTBEAT_MS);
    try {
      return await step(deps, input);
    } catch (error) {
      context.cancellationSignal.throwIfAborted();
      throw asFailure(error, context);
    } finally {
      clearInterval(timer);
    }
  };
}

function asFailure(error: unknown, { info }: Context): ApplicationFailure {
  if (error instanceof ApplicationFailure) return error;
  if (error instanceof WrongCall) return ApplicationFailure.nonRetryable(error.message, error.code);
  if (error instanceof MissingRun) return ApplicationFailure.nonRetryable(error.message, 'job_not_found');
  const { activityType: step, attempt, workflowExecution } = info;
  log.warn({ err: error, step, attempt, workflow: workflowExecution?.workflowId }, 'A step failed');
  return ApplicationFailure.retryable(describeError(error), 'outage');
}
