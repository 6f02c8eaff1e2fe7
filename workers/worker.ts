import { fileURLToPath } from 'node:url';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { NativeConnection, Worker, type WorkerOptions } from '@temporalio/worker';
import { coreSteps, createActivities, type Steps } from '../activities/index.js';
import { Slots } from '../activities/run/slots.js';
import type { Database } from '../db/database.js';
import { partsOf } from '../runtime/features.js';
import { collectGarbageSooner } from '../runtime/heap.js';
import { log } from '../runtime/log.js';
import { Services } from '../runtime/services.js';
import { untilAborted } from '../runtime/shutdown.js';
import { longTaskQueue } from '../vocabulary/runs.js';
import { keepGauges } from './gauges.js';
import { serveHealth } from './health.js';
import { createUpkeepSchedule, keepUpkeepSchedule } from './schedule.js';
import { checkDatabase, checkStorage, checkTemporal, untilItWorks } from './start-checks.js';
import { installTelemetry } from './telemetry.js';

const WORKFLOW_BUNDLE = fileURLToPath(new URL('../workflow-bundle.js', import.meta.url));

/** For the steps that claim, pause and finish a run, and for upkeep and webhooks. Long steps have WORKER_SLOTS. */
const SHORT_SLOTS = 8;

/** Runs until `stopping` aborts, then lets each step finish its chunk in hand. */
export async function runWorker(services: Services, stopping: AbortSignal): Promise<void> {
  const { db, storage, client, settings } = services;
  collectGarbageSooner();
  const { metricMeter } = installTelemetry(settings);
  if (settings.METRICS_PORT) void keepGauges(services, metricMeter, stopping);
  // A step holds one connection at a time. The spare one can always cut a stuck chunk short.
  const withConnections = (count: number): Services => new Services({ ...settings, WORKER_SLOTS: count });
  const [shortSteps, longSteps] = [withConnections(SHORT_SLOTS), withConnections(settings.WORKER_SLOTS + 1)];
  let workers: Worker[] = [];
  const stopHealth = await serveHealth(settings, async () => {
    if (workers.length === 0 || workers.some((worker) => worker.getState() !== 'RUNNING')) return false;
    const { connection } = client.temporal;
    const askTemporal = (): Promise<unknown> => connection.workflowService.getSystemInfo({});
    await Promise.all([db.run('select'), connection.withDeadline(Date.now() + 3000, askTemporal)]);
    return true;
  });

  try {
    await checkStorage(services);
    await untilItWorks('Postgres', stopping, () => checkDatabase(services));
    const { connectionOptions, namespace } = loadClientConnectConfig();
    const connection = await untilItWorks('Temporal', stopping, async () => {
      await checkTemporal(services);
      await createUpkeepSchedule(services);
      return NativeConnection.connect(connectionOptions);
    });
    if (!connection) return;

    const steps: Steps[] = [coreSteps];
    for (const load of partsOf('worker')) steps.push((await load()).steps);
    const common = {
      connection,
      namespace,
      // A step learns of a pause or a cancel from the answer to a heartbeat.
      maxHeartbeatThrottleInterval: '2s',
      // After this, a step that is still reading a file is cut short, and another worker starts it over.
      shutdownGraceTime: '5s',
    } as const;
    const shared = { storage, client, settings, stopping };
    const withSlots = (count: number, db: Database): Partial<WorkerOptions> => ({
      maxConcurrentActivityTaskExecutions: count,
      activities: createActivities({ ...shared, db, slots: new Slots(count) }, steps),
    });
    workers = [
      await Worker.create({
        ...common,
        ...withSlots(SHORT_SLOTS, shortSteps.db),
        taskQueue: client.taskQueue,
        workflowBundle: { codePath: WORKFLOW_BUNDLE },
        // A workflow that this release cannot replay fails, and upkeep gives its run a new one.
        workflowFailureErrorTypes: { '*': ['NondeterminismError'] },
        maxCachedWorkflows: 200,
        stickyQueueScheduleToStartTimeout: '3s',
      }),
      await Worker.create({
        ...common,
        ...withSlots(settings.WORKER_SLOTS, longSteps.db),
        taskQueue: longTaskQueue(client.taskQueue),
      }),
    ];
    log.info({ taskQueue: client.taskQueue }, 'Worker ready');
    void keepUpkeepSchedule(services, stopping);
    await Promise.all(
      workers.map((worker) => worker.runUntil(untilAborted(stopping), { promiseCompletionTimeout: 0 })),
    );
    await connection.close();
  } finally {
    stopHealth();
    await Promise.all([shortSteps.close(), longSteps.close()]);
  }
}
