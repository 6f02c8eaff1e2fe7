// The names and types that workflows share with their callers. Other programs rely on the names.
import type { Code, Message } from '../words/index.js';
import { RUN_KINDS, type RunKind } from './run-kinds.js';
import type { ImportOptions } from './spec.js';

export type { RunKind };

export const DEFAULT_TASK_QUEUE = 'friendmap';

/** Steps that read a file or work through chunks have a queue of their own, so no short step waits behind one. */
export function longTaskQueue(taskQueue: string): string {
  return `${taskQueue}-long`;
}

export interface Counts {
  total: number;
  processed: number;
}

export type Phase = 'loading' | 'waiting' | 'reading' | 'processing' | 'paused' | 'finishing' | 'done';

export interface Progress extends Counts {
  phase: Phase;
}

/** Why a step must be tried again. */
export type RetryReason =
  'storage' | 'database' | 'refused' | 'result_refused' | 'line' | 'busy' | 'worker' | 'retry';

/** Why a run is not moving, and behind which job. */
export interface Waiting {
  /** `turn`, `paused`, `lock`, a RetryReason, or the `holdsUpAs` of the run ahead. */
  reason: string;
  job?: number;
  /** What Postgres answered, when it refuses. It quotes no value. */
  cause?: string;
}

export function waitingMessage(waiting: Waiting): Message {
  return { code: `waiting.${waiting.reason}` as Code, params: waiting };
}

export interface RunInput {
  /** Who asked for the run. It is stored with it, and never logged. */
  requestedBy?: string;
  /** Tells one start from another. */
  question?: string;
  /** Set by friendmap alone, when a workflow carries on a run that another began. */
  resume?: { runId: number; paused?: boolean; progress?: Progress };
}

export interface ImportMappingInput extends RunInput {
  importMappingJobId: number;
  options?: ImportOptions;
  /** Set by friendmap alone: the id under which `options.fixes` wait in Postgres. */
  sentFixes?: number;
  /** The run id of the dry run whose spec and file are to be imported. */
  check?: number;
}

/** What a workflow returns. Messages can quote cells, so they are only on the job's row. */
export interface RunResult {
  /** The status of the job's row. */
  status: string;
  /** Absent when there was nothing to do, as for a job that had already ended. */
  counts?: Record<string, number>;
}

export interface Subject {
  kind: RunKind;
  /** The id of the CMS's row that the run is about. */
  id: number;
}

export function subjectOf({ kind, jobId }: { kind: RunKind; jobId: number }): Subject {
  return { kind, id: jobId };
}

export function workflowId({ kind, id }: Subject): string {
  return RUN_KINDS[kind].workflowId(id);
}

/** `workflowRun` is Temporal's run id of the workflow that finished the run. */
export function webhookWorkflowId(subject: Subject, workflowRun: string): string {
  return `${workflowId(subject)}-webhook-${workflowRun}`;
}

export function subjectTitle({ kind, id }: Subject): string {
  return `${RUN_KINDS[kind].title} ${id}`;
}

export function importSubject({ importMappingJobId, options }: ImportMappingInput): Subject {
  return { kind: options?.dryRun ? 'dry_run' : 'import', id: importMappingJobId };
}
