import type { ListedJob } from '../operations/views.js';
import { figure } from './counts.js';

const UNDONE = { none: '', partial: 'partly undone', done: 'undone' };

export function describeJobs(jobs: ListedJob[]): string {
  if (jobs.length === 0) return 'No jobs yet.';
  const rows = jobs.map(({ id, createdAt, status, stats, progress, undo, saved, fileName }) => [
    String(id),
    createdAt.toISOString().slice(0, 16).replace('T', ' '),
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
  const table = [['JOB', 'CREATED (UTC)', 'STATUS', 'ROWS', 'UPDATED', 'SKIPPED', 'FILE'], ...rows];
  return asTable(table);
}

export function asTable(table: string[][]): string {
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
