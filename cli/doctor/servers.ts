import type { Services } from '../../runtime/services.js';
import { deadLetterQueue, queueLength, withRabbit } from '../../workers/queues.js';
import { askTemporal } from '../../workers/start-checks.js';
import { type Finding, ok, PATIENCE_MS, remark } from './finding.js';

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
  ];
}

export async function examineStorage(services: Services, signal: AbortSignal): Promise<Finding[]> {
  await services.storage.check(signal);
  return [ok(services.settings.S3_BUCKET ? 'The bucket answers' : 'The folder can be read and written')];
}

export async function examineQueues({ settings }: Services): Promise<Finding[]> {
  if (!settings.AMQP_URL) return [remark('Not checked, as AMQP_URL is not set. Only the bridge needs it')];
  return withRabbit(settings, async (rabbit) => {
    const findings = [ok('The login works')];
    for (const queue of [settings.MAPPING_QUEUE, settings.FRIEND_IMPORT_QUEUE].filter(Boolean)) {
      const waiting = await queueLength(rabbit, queue);
      findings.push(
        waiting === undefined
          ? remark(`${queue} does not exist yet`, 'Check its name. The bridge declares it at its start')
          : ok(`${queue}: ${waiting} waiting`),
      );
      const dead = await queueLength(rabbit, deadLetterQueue(queue));
      if (dead) {
        const cure = 'Each has its cause in a header. "friendmap requeue" sends them back';
        findings.push(remark(`${deadLetterQueue(queue)}: ${dead} waiting`, cure));
      }
    }
    return findings;
  });
}
