import type { Services } from '../runtime/services.js';
import { required, wrongSetting } from '../runtime/settings.js';
import { parseFriendImportMessage, parseImportMessage } from '../vocabulary/messages.js';
import { Consumer, type Route } from './consumer.js';
import { serveHealth } from './health.js';
import { checkTemporal } from './start-checks.js';
import { installTelemetry } from './telemetry.js';

/** Turns queue messages into workflows until `stopping` aborts. */
export async function runBridge(services: Services, stopping: AbortSignal): Promise<void> {
  const { settings } = services;
  required(settings, 'AMQP_URL');
  const routes = routesOf(services).filter(({ queue }) => queue !== '');
  if (routes.length === 0) throw wrongSetting('MAPPING_QUEUE and FRIEND_IMPORT_QUEUE are both turned off');
  if (settings.MAPPING_QUEUE === settings.FRIEND_IMPORT_QUEUE) {
    throw wrongSetting('MAPPING_QUEUE and FRIEND_IMPORT_QUEUE must differ');
  }

  const { metricMeter } = installTelemetry(settings);
  await checkTemporal(services);
  const deadLetters = metricMeter.createCounter(
    'friendmap_dead_letters',
    undefined,
    'Messages dead-lettered',
  );
  const consumers = routes.map((route) => new Consumer(route, settings, deadLetters, stopping));
  const stopHealth = await serveHealth(settings, async () => consumers.every(({ consuming }) => consuming));
  await Promise.all(consumers.map((consumer) => consumer.run())).finally(stopHealth);
}

function routesOf({ client, settings }: Services): Route[] {
  return [
    {
      queue: settings.MAPPING_QUEUE,
      startFor(message) {
        const { importMappingJobId, options } = parseImportMessage(message);
        return () => client.startImport(importMappingJobId, options);
      },
    },
    {
      queue: settings.FRIEND_IMPORT_QUEUE,
      startFor(message) {
        const { lineUserImportId, options } = parseFriendImportMessage(message);
        return () => client.startFriendImport(lineUserImportId, options);
      },
    },
  ];
}
