import type { ScheduleDescription } from '@temporalio/client';
import { isWorkerPolling } from '../../operations/queued.js';
import type { Services } from '../../runtime/services.js';
import {
  deadLetterQueue,
  queueLength,
  queuesInUse,
  tryConsuming,
  tryPublishing,
  withRabbit,
} from '../../workers/queues.js';
import { findUpkeepSchedule, upkeepScheduleId } from '../../workers/schedule.js';
import { askTemporal } from '../../workers/start-checks.js';
import { type Finding, failure, ok, PATIENCE_MS, remark } from './finding.js';

export async function examineTemporal(services: Services): Promise<Finding[]> {
  await askTemporal(services, PATIENCE_MS / 2);
  const { client } = services;
  const [isPolling, schedule] = await Promise.all([isWorkerPolling(client), findUpkeepSchedule(client)]);
  // Before a worker's first start there is neither a worker nor a Schedule, and that is no fault.
  const missing = isPolling || schedule ? failure : remark;
  return [
    ok(`Namespace ${client.temporal.options.namespace}`),
    isPolling
      ? ok(`A worker polls ${client.taskQueue}`)
      : missing(`No worker polls ${client.taskQueue}`, 'Run "friendmap worker"'),
    checkSchedule(upkeepScheduleId(client.taskQueue), schedule, missing),
  ];
}

function checkSchedule(
  id: string,
  schedule: ScheduleDescription | undefined,
  missing: typeof failure,
): Finding {
  const loss = 'so no job that has lost its workflow is restarted, and nothing that has expired is deleted';
  if (!schedule)
    return missing(`The Schedule ${id} does not exist, ${loss}`, 'Start a worker, which creates it');
  const cure = `temporal schedule toggle --unpause --schedule-id ${id}`;
  return schedule.state.paused
    ? remark(`The Schedule ${id} is paused, ${loss}`, cure)
    : ok(`The Schedule ${id}`);
}

export async function examineQueues({ settings }: Services): Promise<Finding[]> {
  if (!settings.AMQP_URL) return [remark('Not checked, as AMQP_URL is not set. Only the bridge needs it')];
  return withRabbit(settings, async (rabbit) => {
    await tryPublishing(rabbit);
    const findings = [ok('The login works')];
    for (const queue of queuesInUse(settings)) {
      const waiting = await queueLength(rabbit, queue);
      if (waiting === undefined) {
        const cure = 'Check its name. The bridge declares it at its start, if it may configure it';
        findings.push(remark(`${queue} does not exist yet`, cure));
      } else {
        await tryConsuming(rabbit, queue);
        findings.push(ok(`${queue}: ${waiting} waiting`));
      }
      const dead = await queueLength(rabbit, deadLetterQueue(queue));
      if (dead) {
        const cure = 'Each has its cause in a header. "friendmap requeue" sends them back';
        findings.push(remark(`${deadLetterQueue(queue)}: ${dead} waiting`, cure));
      }
    }
    return findings;
  });
}
