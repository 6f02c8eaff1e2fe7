// Between a start and a worker's first step, only Temporal knows of a run.
import type { RunClient } from '../client/run-client.js';
import type { RunKind } from '../vocabulary/run-kinds.js';

const CALL_MS = 5000;
export const GLANCE_MS = 1000;
const WORKFLOW_TASKS = 1;
/** An idle worker asks anew each minute. Temporal lists one that has died for five. */
const POLL_SECONDS = 75;

/** Gives up on Temporal in time for someone who waits for the answer. */
export function withinTime<T>(client: RunClient, call: () => Promise<T>, ms = CALL_MS): Promise<T> {
  return client.temporal.withDeadline(Date.now() + ms, call);
}

interface QueueGlance {
  /** The first of the kinds asked for whose workflow is running. */
  started?: RunKind;
  /** Temporal did not answer in time, and a job must be readable without it. */
  unknown: boolean;
}

export async function glanceAtQueue(
  client: RunClient,
  { id, status }: { id: number; status: string },
  kinds: RunKind[],
): Promise<QueueGlance> {
  const ask = (): Promise<unknown[]> =>
    Promise.all(kinds.map((kind) => client.handle({ kind, id }).runningSince()));
  // A row that has begun says nearly all by itself, so it hardly waits.
  const patience = status === 'pending' || status === 'new' ? CALL_MS : GLANCE_MS;
  const running = await withinTime(client, ask, patience).catch(() => undefined);
  return { started: kinds.find((_, index) => running?.[index]), unknown: running === undefined };
}

/** Null if Temporal does not say in time. */
export function isWorkerSeen(client: RunClient): Promise<boolean | null> {
  return withinTime(client, () => isWorkerPolling(client), GLANCE_MS).catch(() => null);
}

export async function isWorkerPolling({ temporal, taskQueue }: RunClient): Promise<boolean> {
  const { pollers } = await temporal.workflowService.describeTaskQueue({
    namespace: temporal.options.namespace,
    taskQueue: { name: taskQueue },
    taskQueueType: WORKFLOW_TASKS,
  });
  const since = Date.now() / 1000 - POLL_SECONDS;
  return pollers.some(({ lastAccessTime }) => Number(lastAccessTime?.seconds) > since);
}
