import { setTimeout as sleep } from 'node:timers/promises';
import { ScheduleAlreadyRunning, type ScheduleDescription, ScheduleNotFoundError } from '@temporalio/client';
import type { RunClient } from '../client/run-client.js';
import { log } from '../runtime/log.js';
import { asMissingNamespace } from '../runtime/refusals.js';
import type { Services } from '../runtime/services.js';

const LOOK_EVERY_MS = 20_000;

/** One Schedule for each task queue. One that exists stays as it is. */
export async function createUpkeepSchedule(
  { client: { temporal, taskQueue }, settings }: Services,
  { triggerImmediately = false } = {},
): Promise<void> {
  try {
    await temporal.schedule.create({
      scheduleId: upkeepScheduleId(taskQueue),
      spec: { intervals: [{ every: settings.UPKEEP_SECONDS * 1000 }] },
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

export function findUpkeepSchedule({
  temporal,
  taskQueue,
}: RunClient): Promise<ScheduleDescription | undefined> {
  const schedule = temporal.schedule.getHandle(upkeepScheduleId(taskQueue));
  return schedule.describe().catch((error) => {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
    return undefined;
  });
}

/** It looks before it writes, as Temporal Cloud bills for creating and updating a Schedule but not for describing one. */
export async function tendUpkeepSchedule(
  services: Services,
  { setInterval }: { setInterval: boolean },
): Promise<void> {
  const found = await findUpkeepSchedule(services.client);
  if (!found) return createUpkeepSchedule(services, { triggerImmediately: true });
  const every = services.settings.UPKEEP_SECONDS * 1000;
  if (!setInterval || found.spec.intervals?.[0]?.every === every) return;
  await services.client.temporal.schedule
    .getHandle(found.scheduleId)
    .update((schedule) => ({ ...schedule, spec: { intervals: [{ every }] } }));
}

/** If Temporal loses its database, it is the Schedule that gives every unfinished run a workflow again. */
export async function keepUpkeepSchedule(services: Services, stopping: AbortSignal): Promise<void> {
  // Only once, or two workers with different settings would take turns for ever.
  let setInterval = true;
  while (await sleep(LOOK_EVERY_MS, true, { signal: stopping, ref: false }).catch(() => false)) {
    try {
      await services.client.temporal.withDeadline(Date.now() + LOOK_EVERY_MS, () =>
        tendUpkeepSchedule(services, { setInterval }),
      );
      setInterval = false;
    } catch (err) {
      log.warn({ err }, 'Could not make sure of the Schedule');
    }
  }
}

export function upkeepScheduleId(taskQueue: string): string {
  return `${taskQueue}-upkeep`;
}
