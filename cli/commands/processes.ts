// The long-running processes. Each loads its code only when called, so that other commands start quickly.
import type { Command } from 'commander';
import { required } from '../../runtime/settings.js';
import { shutdownSignal } from '../../runtime/shutdown.js';
import { action } from '../action.js';
import { EXIT } from '../output.js';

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
        await runApi(services, program.version() ?? '', stopping);
        return EXIT.done;
      }),
    );
}
