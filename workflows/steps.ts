import { ActivityCancellationType, type ActivityOptions, proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

// An outage is retried without limit. A step marks what no retry can cure as non-retryable.
const durable: ActivityOptions = {
  // Every step heartbeats on a timer, so this is how long a dead worker goes unnoticed.
  heartbeatTimeout: '10s',
  retry: { initialInterval: '1s', backoffCoefficient: 2, maximumInterval: '10s' },
  // Otherwise finalising would race the last chunk.
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
};

export const shortSteps = proxyActivities<Activities>({ ...durable, startToCloseTimeout: '10m' });

/** For steps that go through a whole file, or through chunks. */
export const longSteps = proxyActivities<Activities>({ ...durable, startToCloseTimeout: '6h' });

/** An activity's proxy, which can take a summary for the Web UI's timeline. */
export interface StepProxy<Input, Output> {
  executeWithOptions(options: ActivityOptions, args: [Input]): Promise<Output>;
}
