import { ApplicationFailure, activityInfo, Context } from '@temporalio/activity';
import { CHUNK_GRACE_MS, closeRun, endSessions } from '../../db/runs/fence.js';
import { getRun, MissingRun } from '../../db/runs/runs.js';
import { describeError } from '../../runtime/errors.js';
import { log } from '../../runtime/log.js';
import { JobError, WrongCall } from '../../vocabulary/faults.js';
import type { RunRef } from '../../vocabulary/steps.js';
import { Attempt } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { asRunError, countDeaths, judgeFailure, MOST_DEATHS } from './failures.js';
import { Outage } from './outage.js';
import { SUSPECTS, sharesOf } from './slots.js';

const HEARTBEAT_MS = 500;
const DEATHS_OF_A_SUSPECT = 2;

export type Step = (deps: Dependencies, input: never) => Promise<unknown>;
export type Activity = (input: never) => Promise<unknown>;

/**
 * A fault that no retry can cure ends the run of a `loading` or `long` step. A `short` one is tried again whatever
 * happens. A `long` one also keeps to its run's share of the worker, and may die only so often.
 */
type StepRole = 'loading' | 'long' | 'short';

/** Makes an activity that heartbeats on a timer, deals with its faults, and whose failures quote no data. */
export function asActivity(deps: Dependencies, step: Step, role: StepRole): Activity {
  return async (input) => {
    const attempt = Attempt.current();
    attempt.runId = (input as Partial<RunRef> | undefined)?.runId;
    const timer = setInterval(() => attempt.heartbeat(), HEARTBEAT_MS);
    try {
      return await (role === 'long' ? runLongStep(deps, step, input) : step(deps, input));
    } catch (error) {
      const { cancellationSignal } = Context.current();
      const failure = cancellationSignal.aborted
        ? cancellationSignal.reason
        : await failureFor(deps, error, role);
      attempt.signOff();
      throw failure;
    } finally {
      clearInterval(timer);
    }
  };
}

async function runLongStep(deps: Dependencies, step: Step, input: never): Promise<unknown> {
  const { db, slots } = deps;
  const { runId } = input as RunRef;
  const deaths = await countDeaths(deps, runId);
  if (deaths >= MOST_DEATHS) throw new JobError('worker_died', { times: deaths });
  const shares = { ...sharesOf(await getRun(db, runId)), ...(deaths >= DEATHS_OF_A_SUSPECT && SUSPECTS) };

  // A pause or a cancel lets the chunk in hand finish, but not for ever.
  const context = Context.current();
  const impatience = setInterval(() => {
    if (!context.cancellationDetails?.cancelRequested) return;
    endSessions(db, runId).catch((err) => log.warn({ err, runId }, 'Could not cut a chunk short'));
  }, CHUNK_GRACE_MS);
  return slots.within(shares, () => step(deps, input)).finally(() => clearInterval(impatience));
}

async function failureFor(deps: Dependencies, error: unknown, role: StepRole): Promise<ApplicationFailure> {
  if (error instanceof ApplicationFailure) return error;
  if (error instanceof WrongCall) return ApplicationFailure.nonRetryable(error.message, error.code);
  if (error instanceof MissingRun) return ApplicationFailure.nonRetryable(error.message, 'job_not_found');

  const { runId } = Attempt.current();
  try {
    const fault =
      runId === undefined ? undefined : await judgeFailure(deps, runId, error, { mayEnd: role !== 'short' });
    if (runId !== undefined && fault) return await endRun(deps, runId, fault);
  } catch (err) {
    log.debug({ err, runId }, 'Could not note why a step failed');
  }
  return retry(error, role);
}

/** The message goes to the run's row; Temporal learns only the code. */
async function endRun({ db }: Dependencies, runId: number, fault: JobError): Promise<ApplicationFailure> {
  await closeRun(db, runId, { error: asRunError(fault, await getRun(db, runId)) });
  return ApplicationFailure.nonRetryable(fault.code, fault.code, { runId });
}

function retry(error: unknown, role: StepRole): ApplicationFailure {
  if (error instanceof Outage && error.reason === 'busy') {
    const message = 'The step has no slot within its share';
    // A lane keeps its whole run waiting, so it does not back off.
    const nextRetryDelay = role === 'long' ? '1s' : undefined;
    return ApplicationFailure.create({ message, type: 'busy', nextRetryDelay, category: 'BENIGN' });
  }
  const { activityType: step, attempt, workflowExecution } = activityInfo();
  log.warn({ err: error, step, attempt, workflow: workflowExecution?.workflowId }, 'A step failed');
  return ApplicationFailure.retryable(describeError(error), 'outage');
}
