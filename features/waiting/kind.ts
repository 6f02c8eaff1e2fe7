import { type KindOfRun, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { RunInput } from '../../vocabulary/runs.js';

export interface CatchUpInput extends RunInput {
  catchUpId: number;
}

/** An undelivered webhook: of one job, and of the run that had the turn while its late rows went in. */
export interface EventRef {
  jobId: number;
  duringRun: number;
}

declare module '../../vocabulary/run-kinds.js' {
  interface RunKinds {
    catch_up: KindOfRun;
    late: KindOfRun;
  }
}

RUN_KINDS.catch_up = {
  title: 'Catch-up',
  workflowType: 'CatchUpWorkflow',
  workflowId: (id) => `catch-up-${id}`,
  input: (id) => ({ catchUpId: id }),
  ofJob: false,
  runsWhile: null,
  setsStatus: false,
  writes: true,
  isChore: true,
  wroteCounters: ['updated'],
  holdsUpAs: 'catch_up',
};

// It is stored as finished, and never started: a catch-up or an import writes to it while it has the account's turn.
RUN_KINDS.late = {
  title: 'Late rows of job',
  workflowType: '',
  workflowId: (id) => `import-mapping-${id}-late`,
  input: () => ({}),
  ofJob: true,
  runsWhile: null,
  setsStatus: false,
  writes: true,
  imports: true,
};
