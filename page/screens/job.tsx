import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { message } from '../../words/index.js';
import { get, Problem } from '../api.js';
import { NewTargets } from '../attributes/new-targets.js';
import { useLoad } from '../hooks.js';
import { useJobAction, useStarting } from '../job-action.js';
import { Waiting } from '../parts/screen.js';
import { ForgottenDraftScreen } from '../people/forgotten-draft.js';
import { endingOf, isHeldBack, isLive } from '../state.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';
import { CheckScreen } from './check.js';
import { DiscardedScreen } from './discarded.js';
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
  const action = useJobAction(job, refresh);
  const starting = useStarting(job, action, useWords().language);
  useLayoutEffect(() => {
    if (action.problem) scrollTo(0, 0);
  }, [action.problem]);

  if (!job) return <Waiting problem={problem} />;
  const props = { job, action, starting };
  if (job.saved && isHeldBack(job.saved) && !starting.isRechecking)
    return <HeldScreen key={isLive(job)} saved={job.saved} {...props} />;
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
        unheard={job.asked}
        isRecheck={starting.isRechecking}
        onCancel={starting.giveUp}
        problem={problem ?? action.problem}
      />
    );
  }
  if (job.status === 'pending' && job.uploadForgotten)
    return <ForgottenDraftScreen job={job} action={action} />;
  if (job.status !== 'pending' && job.discarded) return <DiscardedScreen job={job} />;
  return (
    <NewTargets mappings={job.mappings}>
      {job.status === 'pending' ? (
        <CheckScreen key={job.check?.id} {...props} />
      ) : (
        <ResultScreen key={endingOf(job)} job={job} refresh={refresh} action={action} />
      )}
    </NewTargets>
  );
}
