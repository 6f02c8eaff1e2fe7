import { type KindOfRun, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { RunInput } from '../../vocabulary/runs.js';
import type { FileOptions } from '../../vocabulary/spec.js';

export interface FriendImportInput extends RunInput {
  lineUserImportId: number;
  options?: FileOptions;
}

/** The CMS's own. `new` is for a row that a stopped import never reached. */
export const DETAIL_STATUSES = ['insert', 'exist', 'undefined', 'error_format', 'new'] as const;

declare module '../../vocabulary/run-kinds.js' {
  interface RunKinds {
    friend_import: KindOfRun;
  }
}

RUN_KINDS.friend_import = {
  title: 'Friend import',
  workflowType: 'FriendImportWorkflow',
  workflowId: (id) => `friend-import-${id}`,
  input: (id) => ({ lineUserImportId: id }),
  ofJob: false,
  runsWhile: ['new', 'processing'],
  setsStatus: true,
  writes: true,
  wroteCounters: ['insert'],
  outcomes: DETAIL_STATUSES,
  asksLine: true,
  event: 'friend_import.finished',
  holdsUpAs: 'friend_import',
  flag: '--friends',
};
