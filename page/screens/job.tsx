import type { VNode } from 'preact';
import { get, Problem } from '../api.js';
import { useLoad } from '../hooks.js';
import { Waiting } from '../parts/screen.js';
import { endingOf, isLive } from '../state.js';
import type { Job } from '../types.js';
import { CheckScreen } from './check.js';
import { ResultScreen } from './result.js';
import { RunScreen } from './run.js';

async function getJob(path: string): Promise<Job> {
  const job = await get<Job>(path);
  // It would look unstarted, and its last check fresh, though a run may be in the queue.
  if (job.status === 'pending' && job.queueUnknown) throw new Problem('unavailable');
  return job;
}

/** The server says which step a job is at, so a reload or another tab shows the same. */
export function JobScreen({ id }: { id: string }): VNode {
  const path = `jobs/${id}`;
  const {
    data: job,
    problem,
    refresh,
  } = useLoad(
    path,
    () => getJob(path),
    (job) => isLive(job) || job.queueUnknown,
  );
  if (!job) return <Waiting problem={problem} />;
  if (isLive(job)) {
    const { total = 0, processed = 0 } = job.stats ?? {};
    const progress = job.progress ?? { kind: 'import', phase: 'queued', total, processed };
    return (
      <RunScreen key={progress.kind} path={path} name={job.fileName} progress={progress} problem={problem} />
    );
  }
  if (job.status === 'pending') return <CheckScreen key={job.check?.at} job={job} refresh={refresh} />;
  return <ResultScreen key={endingOf(job)} job={job} refresh={refresh} />;
}
