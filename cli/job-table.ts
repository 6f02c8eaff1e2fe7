import type { ListedJob } from '../operations/views.js';
import { asTable, figure, moment } from './format.js';

const UNDONE = { none: '', partial: 'partly undone', done: 'undone' };

export function describeJobs(jobs: ListedJob[]): string {
  if (jobs.length === 0) return 'No jobs yet.';
  const rows = jobs.map(({ id, createdAt, status, stats, progress, undo, saved, fileName }) => [
    String(id),
    moment(createdAt, 'UTC'),
    [
      status,
      saved?.outcome === 'held' && 'held',
      progress?.phase === 'paused' && 'paused',
      stats?.cancelled && 'cancelled',
      UNDONE[undo.state],
    ]
      .filter(Boolean)
      .join(', '),
    figure(stats?.total),
    figure(stats?.updated),
    figure((stats?.noMatch ?? 0) + (stats?.errors ?? 0)),
    fileName,
  ]);
  return asTable([['JOB', 'CREATED (UTC)', 'STATUS', 'ROWS', 'UPDATED', 'SKIPPED', 'FILE'], ...rows]);
}
