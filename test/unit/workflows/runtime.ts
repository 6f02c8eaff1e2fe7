// Just enough of Temporal's workflow runtime to run the conductor in this process. Replay tests cover the real one.
import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as tick } from 'node:timers/promises';
import { CancelledFailure } from '@temporalio/common';

export { ActivityFailure, ApplicationFailure, CancelledFailure } from '@temporalio/common';

const scopes = new AsyncLocalStorage();
let current = null;

export class CancellationScope {
  private requested = false;

  constructor(private readonly parent = scopes.getStore()) {}

  static current() {
    return scopes.getStore();
  }

  static nonCancellable(work) {
    return new CancellationScope(null).run(work);
  }

  get consideredCancelled() {
    return this.requested || Boolean(this.parent?.consideredCancelled);
  }

  run(work) {
    return scopes.run(this, work);
  }

  cancel() {
    this.requested = true;
  }
}

/** Time stands still, so a timeout never fires. */
export async function condition(holds) {
  const scope = CancellationScope.current();
  for (; !holds(); await tick()) if (scope.consideredCancelled) throw new CancelledFailure('Cancelled');
}

export const sleep = () => tick();
export const patched = () => true;
export const upsertMemo = () => {};
export const setCurrentDetails = () => {};
export const workflowInfo = () => current.info;
export const setHandler = ({ name }, handler) => current.handlers.set(name, handler);
export const makeContinueAsNewFunc = () => async (input) => ({ continuedWith: input });
export const startChild = async ({ name }) => void current.calls.push({ name });
export const ActivityCancellationType = {};
export const ParentClosePolicy = {};

export function proxyActivities() {
  const step = (name) => {
    async function executeWithOptions({ taskQueue }, [input]) {
      const { calls, steps } = current;
      if (CancellationScope.current().consideredCancelled) throw new CancelledFailure('Cancelled');
      calls.push({ name, input, taskQueue });
      await tick();
      return steps[name](input);
    }
    return Object.assign(() => executeWithOptions({}, []), { executeWithOptions });
  };
  return new Proxy({}, { get: (_, name) => step(name) });
}

/** Starts `workflow` with these functions as its activities. One workflow runs at a time. */
export function start(workflow, input, steps) {
  const root = new CancellationScope(null);
  const [calls, handlers, info] = [[], new Map(), { taskQueue: 'main', runId: 'first' }];
  current = { calls, handlers, info, steps };
  return {
    calls,
    info,
    result: root.run(() => workflow(input)),
    names: () => calls.map(({ name }) => name),
    send: ({ name }, ...args) => handlers.get(name)(...args),
    cancel: () => root.cancel(),
  };
}
