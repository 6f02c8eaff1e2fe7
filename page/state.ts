import type { FriendImportSummary, Job, JobSummary, SavedFile, Validation } from './types.js';
import type { Words } from './words/index.js';

export type Ending = keyof Words['result']['titles'];
export type State = keyof Words['history']['states'];

const FILE_STATES: Record<SavedFile['outcome'], State> = {
  waiting: 'waiting',
  held: 'held',
  importing: 'running',
  imported: 'success',
  undone: 'undone',
  failed: 'failed',
  dropped: 'cancelled',
};

export function stateOfFile({ outcome, status }: SavedFile): State {
  return outcome === 'imported' && status === 'partial' ? 'partial' : FILE_STATES[outcome];
}

/** A saved import's file moves on by itself, also between its runs. */
export function isUnderWay({ outcome }: Pick<SavedFile, 'outcome'>): boolean {
  return outcome === 'waiting' || outcome === 'importing';
}

/** It has not been let through, but is no draft. */
export function isHeldBack({ outcome }: Pick<SavedFile, 'outcome'>): boolean {
  return outcome === 'waiting' || outcome === 'held';
}

/** What the job's check found, if it ran to its end. */
export function completedReport({ check, validation }: Job): Validation | null {
  return check && !validation?.error && !validation?.cancelled ? validation : null;
}

/** Every row that had a fault has been put right. */
export function isCorrected({ correctedBy }: JobSummary): boolean {
  return correctedBy?.rows?.left === 0;
}

export function endingOf(job: JobSummary): Ending {
  const { status, stats, undo } = job;
  if (undo.state !== 'none') return undo.state === 'done' ? 'undone' : 'halfUndone';
  if (stats?.cancelled) return stats.total ? 'stopped' : 'cancelled';
  if (stats?.error) return status === 'partial' || stats.updated ? 'stopped' : 'failed';
  // Its status says that no row went in at once, which is no failure if the rows wait.
  if (status === 'failed' && (job.wait?.until || stats?.late?.updated)) return 'late';
  if (status !== 'success' && status !== 'partial') return 'failed';
  return isCorrected(job) && status === 'partial' ? 'corrected' : status;
}

export function isLive(row: JobSummary | FriendImportSummary): boolean {
  if ('saved' in row && row.saved && isUnderWay(row.saved)) return true;
  return row.progress !== null || row.status === 'processing';
}

export function stateOf(row: JobSummary | FriendImportSummary): State {
  if (row.progress?.phase === 'paused') return 'paused';
  if ('saved' in row && row.saved && isHeldBack(row.saved)) return FILE_STATES[row.saved.outcome];
  const waits = row.progress?.waiting || row.progress?.phase === 'queued';
  if (row.progress?.kind === 'undo') return waits ? 'undoWaiting' : 'undoing';
  if (isLive(row)) return waits ? 'waiting' : 'running';
  if (row.status === 'pending' || row.status === 'new') return 'draft';
  if ('undo' in row) return endingOf(row);
  if (row.status === 'completed')
    return row.stats?.undefined || row.stats?.error_format ? 'partial' : 'success';
  return row.stats?.insert || row.stats?.new ? 'stopped' : 'failed';
}
