import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { message } from '../../words/index.js';
import { get, Problem } from '../api.js';
import { useAction, useLoad } from '../hooks.js';
import { Waiting } from '../parts/screen.js';
import { endingOf, isHeldBack, isLive } from '../state.js';
import type { Job } from '../types.js';
import { CheckScreen } from './check.js';
import { HeldScreen } from './held.js';
import { ResultScreen } from './result.js';
import { RunScreen } from './run.js';

async function getJob(path: string): Promise<Job> {
  const job = await get<Job>(path);
  // It would look unstarted, and its last check fresh, though a run may be in the queue.
  if (job.status === 'pending' && job.queueUnknown) throw new Problem(message('unavailable'));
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
  // Held here, since a refusal must stay in sight when the job turns out to be at another step.
  const action = useAction();
  useLayoutEffect(() => {
    if (action.problem) scrollTo(0, 0);
  }, [action.problem]);

  function act(request: () => Promise<Job>): void {
    action.run(() =>
      request().then(refresh, (refusal) => {
        refresh();
        throw refusal;
      }),
    );
  }

  if (!job) return <Waiting problem={problem} />;
  if (job.saved && isHeldBack(job.saved))
    return <HeldScreen key={isLive(job)} job={job} saved={job.saved} action={action} act={act} />;
  if (isLive(job)) {
    const { total = 0, processed = 0 } = job.stats ?? {};
    const progress = job.progress ?? { kind: 'import', phase: 'queued', total, processed };
    return (
      <RunScreen
        key={progress.kind}
        path={path}
        name={job.fileName ?? ''}
        progress={progress}
        workerSeen={job.workerSeen}
        problem={problem ?? action.problem}
      />
    );
  }
  if (job.status === 'pending')
    return <CheckScreen key={job.check?.id} job={job} action={action} act={act} />;
  return <ResultScreen key={endingOf(job)} job={job} refresh={refresh} refused={action.problem} />;
}
