import { setTimeout as sleep } from 'node:timers/promises';
import { ScheduleAlreadyRunning } from '@temporalio/client';
import type { RunClient } from '../client/run-client.js';
import { log } from '../runtime/log.js';
import { asMissingNamespace } from '../runtime/refusals.js';

const LOOK_EVERY_MS = 20_000;

/** One Schedule for each task queue. One that exists stays as its operator has left it. */
export async function ensureUpkeepSchedule(
  { temporal, taskQueue }: RunClient,
  { triggerImmediately = false } = {},
): Promise<void> {
  try {
    await temporal.schedule.create({
      scheduleId: upkeepScheduleId(taskQueue),
      spec: { intervals: [{ every: '1m' }] },
      policies: { overlap: 'SKIP', catchupWindow: '1m' },
      state: { triggerImmediately },
      action: {
        type: 'startWorkflow',
        workflowType: 'UpkeepWorkflow',
        taskQueue,
        workflowExecutionTimeout: '10m',
        staticSummary: 'Restarts orphaned runs, purges expired data, and does whatever else is due',
      },
    });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw asMissingNamespace(error) ?? error;
  }
}

/** If Temporal loses its database, it is the Schedule that gives every unfinished run a workflow again. */
export async function keepUpkeepSchedule(client: RunClient, stopping: AbortSignal): Promise<void> {
  const ensure = (): Promise<void> => ensureUpkeepSchedule(client, { triggerImmediately: true });
  while (await sleep(LOOK_EVERY_MS, true, { signal: stopping, ref: false }).catch(() => false)) {
    await client.temporal
      .withDeadline(Date.now() + LOOK_EVERY_MS, ensure)
      .catch((err) => log.warn({ err }, 'Could not make sure of the Schedule'));
  }
}

export function upkeepScheduleId(taskQueue: string): string {
  return `${taskQueue}-upkeep`;
}
