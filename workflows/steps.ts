import type { ActivityInterfaceFor } from '@temporalio/workflow';
import { ActivityCancellationType, type ActivityOptions, proxyActivities } from '@temporalio/workflow';
import type { coreSteps, Steps } from '../activities/index.js';

// An outage is retried without limit. A step marks what no retry can cure as non-retryable.
const durable: ActivityOptions = {
  // Every step heartbeats on a timer, so this is how long a dead worker goes unnoticed.
  heartbeatTimeout: '10s',
  retry: { initialInterval: '1s', backoffCoefficient: 2, maximumInterval: '10s' },
  // Otherwise finalising would race the last chunk.
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
};

type WithoutDependencies<Table> = {
  [Name in keyof Table]: Table[Name] extends (deps: never, ...args: infer Args) => infer Output
    ? (...args: Args) => Output
    : never;
};
type Proxies<Of extends Steps> = ActivityInterfaceFor<
  WithoutDependencies<Of['loading'] & Of['long'] & Of['short']>
>;

/** A table of steps as a workflow calls them, once for each set of timeouts and retries. */
export function proxySteps<Of extends Steps>(): Record<
  'shortSteps' | 'longSteps' | 'webhookSteps',
  Proxies<Of>
> {
  const proxy = (options: ActivityOptions): Proxies<Of> => proxyActivities(options) as Proxies<Of>;
  return {
    shortSteps: proxy({ ...durable, startToCloseTimeout: '10m' }),
    longSteps: proxy({ ...durable, startToCloseTimeout: '6h' }),
    webhookSteps: proxy({
      startToCloseTimeout: '30s',
      scheduleToCloseTimeout: '24h',
      retry: { initialInterval: '2s', backoffCoefficient: 2, maximumInterval: '10m' },
    }),
  };
}

export const { shortSteps, longSteps, webhookSteps } = proxySteps<typeof coreSteps>();

/** An activity's proxy, which can take a summary for the Web UI's timeline. */
export interface StepProxy<Input, Output> {
  executeWithOptions(options: ActivityOptions, args: [Input]): Promise<Output>;
}
