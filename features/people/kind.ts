import { type KindOfRun, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { RunInput } from '../../vocabulary/runs.js';

export interface ForgettingInput extends RunInput {
  forgettingId: number;
}

declare module '../../vocabulary/run-kinds.js' {
  interface RunKinds {
    forgetting: KindOfRun;
  }
}

RUN_KINDS.forgetting = {
  title: 'Forgetting',
  workflowType: 'ForgettingWorkflow',
  workflowId: (id) => `forgetting-${id}`,
  input: (id) => ({ forgettingId: id }),
  ofJob: false,
  runsWhile: null,
  setsStatus: false,
  writes: true,
  holdsUpChecks: true,
  isChore: true,
  holdsUpAs: 'forgetting',
};
