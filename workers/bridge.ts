import { WrongSetting } from '../runtime/errors.js';
import type { Services } from '../runtime/services.js';
import { required } from '../runtime/settings.js';
import { parseFriendImportMessage, parseImportMessage } from '../vocabulary/messages.js';
import { Consumer, type Route } from './consumer.js';
import { serveHealth } from './health.js';
import { checkRabbit, checkTemporal } from './start-checks.js';
import { installTelemetry } from './telemetry.js';

/** Turns queue messages into workflows until `stopping` aborts. */
export async function runBridge(services: Services, stopping: AbortSignal): Promise<void> {
  const { settings } = services;
  const url = required(settings, 'AMQP_URL');
  const routes = routesOf(services).filter(({ queue }) => queue !== '');
  if (routes.length === 0)
    throw new WrongSetting('MAPPING_QUEUE and FRIEND_IMPORT_QUEUE are both turned off');
  if (settings.MAPPING_QUEUE === settings.FRIEND_IMPORT_QUEUE) {
    throw new WrongSetting('MAPPING_QUEUE and FRIEND_IMPORT_QUEUE must differ');
  }

  const { metricMeter } = installTelemetry(settings);
  await Promise.all([checkTemporal(services), checkRabbit(services)]);
  const deadLetters = metricMeter.createCounter(
    'friendmap_dead_letters',
    undefined,
    'Messages dead-lettered',
  );
  const consumers = routes.map((route) => new Consumer(route, deadLetters, stopping));
  const stopHealth = await serveHealth(settings, async () => consumers.every(({ consuming }) => consuming));
  await Promise.all(consumers.map((consumer) => consumer.run(url))).finally(stopHealth);
}

function routesOf({ client, settings }: Services): Route[] {
  return [
    {
      queue: settings.MAPPING_QUEUE,
      startFor(message) {
        const { importMappingJobId, options, requestedBy } = parseImportMessage(message);
        return () => client.startImport(importMappingJobId, options, { requestedBy });
      },
    },
    {
      queue: settings.FRIEND_IMPORT_QUEUE,
      startFor(message) {
        const { lineUserImportId, options, requestedBy } = parseFriendImportMessage(message);
        return () => client.startFriendImport(lineUserImportId, options, { requestedBy });
      },
    },
  ];
}
