import type { FriendImportSummary, JobSummary } from './types.js';
import type { Words } from './words/index.js';

export type Ending = keyof Words['result']['titles'];
export type State = keyof Words['history']['states'];

export function endingOf({ status, stats, undo, correctedBy }: JobSummary): Ending {
  if (undo.state !== 'none') return undo.state === 'done' ? 'undone' : 'halfUndone';
  if (stats?.cancelled) return stats.total ? 'stopped' : 'cancelled';
  if (stats?.error) return status === 'partial' || stats.updated ? 'stopped' : 'failed';
  if (status !== 'success' && status !== 'partial') return 'failed';
  return correctedBy && status === 'partial' ? 'corrected' : status;
}

export function isLive({ status, progress }: JobSummary | FriendImportSummary): boolean {
  return progress !== null || status === 'processing';
}

export function stateOf(row: JobSummary | FriendImportSummary): State {
  if (row.progress?.phase === 'paused') return 'paused';
  if (isLive(row)) return row.progress?.waiting || row.progress?.phase === 'queued' ? 'waiting' : 'running';
  if (row.status === 'pending' || row.status === 'new') return 'draft';
  if ('undo' in row) return endingOf(row);
  if (row.status === 'completed') return 'success';
  return row.stats?.insert || row.stats?.new ? 'stopped' : 'failed';
}
