// The long-running processes. Each loads its code only when called, so that other commands start quickly.

import type { MetricMeter } from '@temporalio/common';
import type { Command } from 'commander';
import type { Services } from '../../runtime/services.js';
import { required } from '../../runtime/settings.js';
import { shutdownSignal } from '../../runtime/shutdown.js';
import { action } from '../action.js';
import { EXIT } from '../output.js';

/** They come from Temporal's native core, which an API without metrics need not load. */
async function serveMetrics(services: Services, stopping: AbortSignal): Promise<MetricMeter> {
  const { installTelemetry } = await import('../../workers/telemetry.js');
  const { keepGauges } = await import('../../workers/gauges.js');
  const { metricMeter } = installTelemetry(services.settings);
  void keepGauges(services, metricMeter, stopping);
  return metricMeter;
}

export function addProcessCommands(program: Command): void {
  program
    .command('worker')
    .description('run the Temporal worker')
    .action(
      action(async ({ services }) => {
        services.need('db', 'storage');
        const stopping = shutdownSignal();
        const { runWorker } = await import('../../workers/worker.js');
        await runWorker(services, stopping);
        return EXIT.done;
      }),
    );

  program
    .command('bridge')
    .description("consume the CMS's queues, and start a workflow for each message")
    .action(
      action(async ({ services }) => {
        const stopping = shutdownSignal();
        const { runBridge } = await import('../../workers/bridge.js');
        await runBridge(services, stopping);
        return EXIT.done;
      }),
    );

  program
    .command('api')
    .description('serve the HTTP API and the import page')
    .action(
      action(async ({ services }) => {
        required(services.settings, 'API_SECRET');
        services.need('db', 'storage');
        const stopping = shutdownSignal();
        const { runApi } = await import('../../api/server.js');
        const { checkLogin, checkStorage, checkTemporal } = await import('../../workers/start-checks.js');
        await Promise.all([checkLogin(services), checkStorage(services), checkTemporal(services)]);
        const meter = services.settings.METRICS_PORT ? await serveMetrics(services, stopping) : undefined;
        await runApi(services, { version: program.version() ?? '', meter }, stopping);
        return EXIT.done;
      }),
    );
}
