import type { ListedJob } from '../operations/views.js';
import { partsOf } from '../runtime/features.js';
import { asTable, figure, moment } from './format.js';
import { nameOf } from './language.js';
import { words } from './words/index.js';

export function describeJobs(jobs: ListedJob[]): string[] {
  if (jobs.length === 0) return [words().noJobs];
  const rows = jobs.map((job) => {
    const { id, createdAt, status, stats, progress, fileName } = job;
    const labels = [status, progress?.phase === 'paused' && 'paused', stats?.cancelled && 'cancelled'];
    return [
      String(id),
      moment(createdAt, 'UTC'),
      [...labels, ...partsOf('jobs').map(({ label }) => label?.(job))]
        .flatMap((label) => (label ? nameOf(label) : []))
        .join(', '),
      figure(stats?.total),
      figure(stats?.updated),
      figure((stats?.noMatch ?? 0) + (stats?.errors ?? 0)),
      fileName,
    ];
  });
  return asTable([words().jobHeadings, ...rows]);
}
