import { patched, proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

// The Schedule starts this again within a minute, which serves as the retry.
const { restartOrphans, sendLostWebhooks, storeDelayedLogs, purgeExpired, sweepSavedImports } =
  proxyActivities<Activities>({
    startToCloseTimeout: '5m',
    heartbeatTimeout: '10s',
    retry: { maximumAttempts: 1 },
  });

export async function UpkeepWorkflow(): Promise<Record<string, number>> {
  if (!patched('tasks-side-by-side'))
    return { restarted: await restartOrphans(), purged: await purgeExpired() };

  const tasks = [
    restartOrphans(),
    sendLostWebhooks(),
    storeDelayedLogs(),
    purgeExpired(),
    patched('saved-imports') ? sweepSavedImports() : 0,
  ] as const;
  // One that fails must not cut the others short.
  await Promise.allSettled(tasks);
  const [restarted, webhooks, logs, purged, arrived] = await Promise.all(tasks);
  return { restarted, webhooks, logs, purged, arrived };
}
