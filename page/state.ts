import type { FriendImport, JobSummary } from './types.js';

export type Ending = 'success' | 'partial' | 'failed' | 'stopped' | 'undone';
export type State = Ending | 'draft' | 'running' | 'paused';

export function endingOf({ status, stats }: JobSummary): Ending {
  if (stats?.undo && !stats.undo.cancelled && !stats.undo.error) return 'undone';
  if (stats?.cancelled || (stats?.error && status === 'partial')) return 'stopped';
  return status === 'success' || status === 'partial' ? status : 'failed';
}

export function isLive({ status, progress }: JobSummary | FriendImport): boolean {
  return progress !== null || status === 'processing';
}

export function stateOf(row: JobSummary | FriendImport): State {
  if (isLive(row)) return row.progress?.phase === 'paused' ? 'paused' : 'running';
  if (row.status === 'pending' || row.status === 'new') return 'draft';
  if ('note' in row) return row.status === 'completed' ? 'success' : 'failed';
  return endingOf(row);
}
