export type { Phase, Progress, RunResult, Subject } from '../vocabulary/runs.js';
export { pauseSignal, progressQuery, resumeSignal } from '../vocabulary/signals.js';
export type { FileOptions, ImportOptions } from '../vocabulary/spec.js';
export { FriendmapClient } from './friendmap-client.js';
export { type Ending, NotRunningError, RunHandle } from './run-handle.js';
