// What workflows and their steps tell each other. Only ids, counts and codes pass through Temporal.
import type { Counts, RunResult } from './runs.js';

export interface RunRef {
  runId: number;
}

export interface ClaimedRun extends RunRef {
  found: 'run';
  accountId: number;
  hasTurn: boolean;
  paused: boolean;
}

export type Claim =
  | ClaimedRun
  | { found: 'ended'; status: string }
  | { found: 'nothing' }
  /** A job of the same account was started before this one and has yet to take its place in line. */
  | { found: 'earlier_job' };

export interface Prepared extends Counts {
  lanes: number;
}

export interface Slice extends RunRef {
  seconds: number;
}

export interface SliceResult extends Counts {
  done: boolean;
}

export interface Closing extends RunRef {
  cancelled: boolean;
}

export interface Finalized extends Required<RunResult> {
  errorCode?: string;
  cancelled: boolean;
  notify: boolean;
}
