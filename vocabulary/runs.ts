// The names and types that workflows share with their callers. Other programs rely on the names.
import type { FileOptions, ImportOptions } from './spec.js';

export const DEFAULT_TASK_QUEUE = 'friendmap';

export const PROGRESS_QUERY = 'progress';
export const PAUSE_SIGNAL = 'pause';
export const RESUME_SIGNAL = 'resume';
/** Tells a waiting workflow to look whether its account's turn has come. */
export const WAKE_SIGNAL = 'wake';

export interface Counts {
  total: number;
  processed: number;
}

export type Phase = 'loading' | 'waiting' | 'reading' | 'processing' | 'paused' | 'finishing' | 'done';

export interface Progress extends Counts {
  phase: Phase;
}

export interface RunInput {
  /** Set by friendmap alone, when a workflow carries on a run that another began. */
  resume?: { runId: number; paused?: boolean; progress?: Progress };
}

export interface ImportMappingInput extends RunInput {
  importMappingJobId: number;
  options?: ImportOptions;
}

export interface UndoInput extends RunInput {
  importMappingJobId: number;
  force?: boolean;
}

export interface FriendImportInput extends RunInput {
  lineUserImportId: number;
  options?: FileOptions;
}

/** What a workflow returns. Messages can quote cells, so they are only on the job's row. */
export interface RunResult {
  /** The status of the job's row. */
  status: string;
  /** Absent when there was nothing to do, as for a job that had already ended. */
  counts?: Record<string, number>;
}

/** One pass over a job: a dry run, the import itself, or its undo; or a friend import. */
export type RunKind = 'import' | 'dry_run' | 'undo' | 'friend_import';

export interface Subject {
  kind: RunKind;
  /** The id of the `import_mapping_job`, or of the `line_user_import`. */
  id: number;
}

const KINDS = {
  import: { type: 'ImportMappingWorkflow', prefix: 'import-mapping', suffix: '', title: 'Import job' },
  dry_run: {
    type: 'ImportMappingWorkflow',
    prefix: 'import-mapping',
    suffix: '-dry-run',
    title: 'Dry run of job',
  },
  undo: { type: 'UndoImportWorkflow', prefix: 'import-mapping', suffix: '-undo', title: 'Undo of job' },
  friend_import: {
    type: 'FriendImportWorkflow',
    prefix: 'friend-import',
    suffix: '',
    title: 'Friend import',
  },
} as const;

export function workflowType({ kind }: Subject): string {
  return KINDS[kind].type;
}

export function workflowId({ kind, id }: Subject): string {
  return `${KINDS[kind].prefix}-${id}${KINDS[kind].suffix}`;
}

export function subjectTitle({ kind, id }: Subject): string {
  return `${KINDS[kind].title} ${id}`;
}

export function importSubject({ importMappingJobId, options }: ImportMappingInput): Subject {
  return { kind: options?.dryRun ? 'dry_run' : 'import', id: importMappingJobId };
}
