import { ApplicationFailure, activityInfo } from '@temporalio/activity';
import { closeRun } from '../../db/runs/fence.js';
import { cleanText } from '../../rules/text.js';
import { describeError, looksLikeDefect } from '../../runtime/errors.js';
import { log } from '../../runtime/log.js';
import { JobError } from '../../vocabulary/faults.js';
import type { StopError } from '../../vocabulary/reports.js';
import type { Dependencies } from './dependencies.js';

/** An outage can look like a defect once or twice. */
const ATTEMPTS_BEFORE_GIVING_UP = 4;

/**
 * Ends the run if `work` meets something that no retry can cure. The message goes to the run's row;
 * Temporal learns only the code.
 */
export async function endingOnFault<T>(
  { db }: Dependencies,
  runId: number,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    const error = asStopError(thrown, runId);
    if (!error) throw thrown;
    await closeRun(db, runId, { error });
    throw ApplicationFailure.nonRetryable(error.code, error.code, { runId });
  }
}

function asStopError(error: unknown, runId: number): StopError | undefined {
  if (error instanceof JobError) return { code: error.code, message: cleanText(error.message) };
  if (!looksLikeDefect(error) || activityInfo().attempt < ATTEMPTS_BEFORE_GIVING_UP) return undefined;
  log.error({ err: error, runId }, 'A run cannot go on');
  return {
    code: 'internal_error',
    message: `The import stopped for a reason that is not in your file. Ask your administrator to run "friendmap doctor". (${describeError(error)})`,
  };
}
