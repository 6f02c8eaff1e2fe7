import { ScheduleNotFoundError } from '@temporalio/client';
import type { RunClient } from '../../client/run-client.js';
import type { Services } from '../../runtime/services.js';
import {
  deadLetterQueue,
  queueLength,
  queuesInUse,
  tryConsuming,
  tryPublishing,
  withRabbit,
} from '../../workers/queues.js';
import { upkeepScheduleId } from '../../workers/schedule.js';
import { askTemporal } from '../../workers/start-checks.js';
import { type Finding, failure, ok, PATIENCE_MS, remark } from './finding.js';

const WORKFLOW_TASKS = 1;

export async function examineTemporal(services: Services): Promise<Finding[]> {
  await askTemporal(services, PATIENCE_MS / 2);
  const { temporal, taskQueue } = services.client;
  const { namespace } = temporal.options;
  const { pollers } = await temporal.workflowService.describeTaskQueue({
    namespace,
    taskQueue: { name: taskQueue },
    taskQueueType: WORKFLOW_TASKS,
  });
  return [
    ok(`Namespace ${namespace}`),
    pollers.length > 0
      ? ok(`A worker has polled ${taskQueue} in the last minutes`)
      : remark(`No worker polls ${taskQueue}`, 'Run "friendmap worker"'),
    await checkSchedule(services.client, { polled: pollers.length > 0 }),
  ];
}

/** Before a worker's first start there is no Schedule, and that is no fault. */
async function checkSchedule(
  { temporal, taskQueue }: RunClient,
  { polled }: { polled: boolean },
): Promise<Finding> {
  const id = upkeepScheduleId(taskQueue);
  const loss = 'so no job that has lost its workflow is restarted, and nothing that has expired is deleted';
  try {
    const { state } = await temporal.schedule.getHandle(id).describe();
    const cure = `temporal schedule toggle --unpause --schedule-id ${id}`;
    return state.paused ? remark(`The Schedule ${id} is paused, ${loss}`, cure) : ok(`The Schedule ${id}`);
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
    const finding = polled ? failure : remark;
    return finding(`The Schedule ${id} does not exist, ${loss}`, 'Start a worker, which creates it');
  }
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
