import { proxyActivities } from '@temporalio/workflow';

// The Schedule starts this again soon, which serves as the retry.
const { upkeep } = proxyActivities<{ upkeep(): Promise<Record<string, number>> }>({
  startToCloseTimeout: '5m',
  heartbeatTimeout: '10s',
  retry: { maximumAttempts: 1 },
});

export function UpkeepWorkflow(): Promise<Record<string, number>> {
  return upkeep();
}
