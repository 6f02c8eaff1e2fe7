// The built workflows on the suite's Temporal, with stubs for their activities.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Context } from '@temporalio/activity';
import { TestWorkflowEnvironment } from '@temporalio/testing';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { afterAll, beforeAll, inject } from 'vitest';

const BUNDLE = fileURLToPath(new URL('../../../dist/workflow-bundle.js', import.meta.url));

/** Holds a step until `gate` resolves, or for good, and lets it hear a cancel meanwhile. */
export async function held(gate = new Promise(() => {})) {
  const step = Context.current();
  const beats = setInterval(() => step.heartbeat(), 300);
  await Promise.race([gate, step.cancelled]).finally(() => clearInterval(beats));
}

/** Gives `start(type, args, steps)`, whose workflow gets `steps` as its activities. Use it inside tests only. */
export function useWorkflows(stepNames) {
  const taskQueue = `stubs-${randomUUID()}`;
  const started = new Map();
  let environment: TestWorkflowEnvironment;
  let workers: Worker[];
  let running: Promise<unknown>;

  const stub = (name) => async (input) => {
    const { workflowExecution, taskQueue: queue } = Context.current().info;
    // A child, which has an id of its own, does nothing.
    const { calls, steps } = started.get(workflowExecution.workflowId) ?? {};
    calls?.push({ name, input, queue: queue.slice(taskQueue.length) });
    return steps?.[name]?.(input);
  };

  beforeAll(async () => {
    Runtime.install({ logger: new DefaultLogger('ERROR') });
    environment = await TestWorkflowEnvironment.createFromExistingServer({
      address: inject('servers').TEMPORAL_ADDRESS,
    });
    const shared = {
      connection: environment.nativeConnection,
      activities: Object.fromEntries(stepNames.map((name) => [name, stub(name)])),
      // A step hears of a cancel only in the answer to a heartbeat.
      maxHeartbeatThrottleInterval: 300,
    };
    workers = await Promise.all([
      Worker.create({ ...shared, taskQueue, workflowBundle: { codePath: BUNDLE } }),
      Worker.create({ ...shared, taskQueue: `${taskQueue}-long` }),
    ]);
    running = Promise.all(workers.map((worker) => worker.run()));
  });
  afterAll(async () => {
    for (const worker of workers ?? []) worker.shutdown();
    await running;
    await environment?.teardown();
  });

  return async function start(type, args, steps) {
    const [workflowId, calls] = [randomUUID(), []];
    started.set(workflowId, { calls, steps });
    const handle = await environment.client.workflow.start(type, { taskQueue, workflowId, args });
    return { handle, calls, names: () => calls.map(({ name }) => name) };
  };
}
