import { WrongSetting } from '../runtime/errors.js';
import type { Services } from '../runtime/services.js';
import { required } from '../runtime/settings.js';
import { Consumer, type Route } from './consumer.js';
import { serveHealth } from './health.js';
import { allQueues, queuesInUse } from './queues.js';
import { checkRabbit, checkRecordOfStarts, checkTemporal } from './start-checks.js';
import { installTelemetry } from './telemetry.js';

/** Turns queue messages into workflows until `stopping` aborts. */
export async function runBridge(services: Services, stopping: AbortSignal): Promise<void> {
  const { settings } = services;
  const url = required(settings, 'AMQP_URL');
  const names = allQueues()
    .map(({ setting }) => setting)
    .join(' and ');
  const inUse = queuesInUse(settings);
  if (inUse.length === 0) throw new WrongSetting(`${names} are turned off`);
  if (new Set(inUse).size < inUse.length) throw new WrongSetting(`${names} must differ`);
  const routes = allQueues().flatMap(({ setting, startFor }): Route[] =>
    settings[setting]
      ? [{ queue: settings[setting], startFor: (message) => startFor(services.client, message) }]
      : [],
  );

  const { metricMeter } = installTelemetry(settings);
  await Promise.all([checkTemporal(services), checkRabbit(services), checkRecordOfStarts(services)]);
  const deadLetters = metricMeter.createCounter(
    'friendmap_dead_letters',
    undefined,
    'Messages dead-lettered',
  );
  const consumers = routes.map((route) => new Consumer(route, deadLetters, stopping));
  const stopHealth = await serveHealth(settings, async () => consumers.every(({ consuming }) => consuming));
  await Promise.all(consumers.map((consumer) => consumer.run(url))).finally(stopHealth);
}
