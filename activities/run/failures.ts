// Decides whether a step that failed or died is tried again. An outage never counts against it.

import { activityInfo } from '@temporalio/activity';
import type { Setback } from '../../db/runs/failures.js';
import { noteFailure, strikesOf } from '../../db/runs/failures.js';
import { getRun, type Run, type RunError } from '../../db/runs/runs.js';
import { diagnose, isRefusedByPostgres } from '../../runtime/diagnose.js';
import { describeError } from '../../runtime/errors.js';
import { log } from '../../runtime/log.js';
import { JobError } from '../../vocabulary/faults.js';
import type { RetryReason } from '../../vocabulary/runs.js';
import { say } from '../../words/index.js';
import { clip } from '../../words/quoting.js';
import { Attempt } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { Outage } from './outage.js';
import { showWaiting } from './waiting.js';

/** Each count is of one step, since its run last moved. */
export const MOST_DEATHS = 5;
/** An outage can look like a defect once or twice. */
const MOST_DEFECTS = 4;
/** About a minute's worth, as a failover looks like a refusal while it lasts. */
const MOST_REFUSALS = 9;
const LONGEST_MESSAGE = 1000;

const REASONS: Record<string, RetryReason> = { postgres: 'database', storage: 'storage' };

/** How often the step has died. A first attempt asks nothing of Postgres. */
export async function countDeaths({ db }: Dependencies, runId: number): Promise<number> {
  const { attempt, activityId: step } = activityInfo();
  if (attempt === 1) return 0;
  if (!Attempt.current().followsDeath) return (await strikesOf(db, { runId, step })).deaths;
  const { deaths } = await noteFailure(db, { runId, step }, { reason: 'worker' }, { deaths: 1 });
  await showWaiting(db, await getRun(db, runId));
  return deaths;
}

function setbackOf(error: unknown): Setback {
  if (error instanceof Outage) {
    const { reason, cause } = error;
    return { reason, cause: isRefusedByPostgres(cause) ? describeError(cause) : undefined };
  }
  if (isRefusedByPostgres(error)) return { reason: 'refused', cause: describeError(error) };
  const { kind, server = '' } = diagnose(error);
  return { reason: (kind === 'outage' && REASONS[server]) || 'retry' };
}

/** Gives the fault to stop for, if the step may end its run. Otherwise it shows why the run waits. */
export async function judgeFailure(
  { db }: Dependencies,
  runId: number,
  error: unknown,
  { mayEnd }: { mayEnd: boolean },
): Promise<JobError | undefined> {
  const diagnosis =
    error instanceof Outage ? ({ kind: 'outage', server: undefined } as const) : diagnose(error);
  if (mayEnd && diagnosis.kind === 'refusal' && diagnosis.server !== 'postgres') return diagnosis.error;
  const strike = { defects: diagnosis.kind === 'outage' ? 0 : 1 };
  const { defects } = await noteFailure(
    db,
    { runId, step: activityInfo().activityId },
    setbackOf(error),
    strike,
  );
  if (mayEnd && diagnosis.kind === 'refusal' && defects >= MOST_REFUSALS) return diagnosis.error;
  if (mayEnd && diagnosis.kind === 'defect' && defects >= MOST_DEFECTS) {
    log.error({ err: error, runId }, 'A run cannot go on');
    return new JobError('internal_error', { cause: describeError(error) });
  }
  await showWaiting(db, await getRun(db, runId));
  return undefined;
}

export function asRunError({ code, fault }: JobError, run: Pick<Run, 'options'>): RunError {
  return { code, message: clip(say(fault, run.options.language), LONGEST_MESSAGE - 1), fault };
}
