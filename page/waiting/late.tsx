import type { VNode } from 'preact';
import { post } from '../api.js';
import type { JobAction } from '../job-action.js';
import { ConfirmedButton } from '../parts/confirm.js';
import type { Job, JobSummary } from '../types.js';
import type { Words } from '../words/index.js';
import { useWords } from '../words/index.js';

/** Such as "412 came later, 23,588 still waiting, until 30 January". */
export function lateLine(t: Words, { stats, wait }: JobSummary): string | undefined {
  if (!wait || !stats?.late) return undefined;
  const { updated, waiting } = stats.late;
  return wait.until ? t.waiting.still(updated, waiting, t.waiting.day(wait.until)) : t.waiting.came(updated);
}

function StopWaiting({
  job,
  action,
}: {
  job: JobSummary;
  action: Pick<JobAction, 'busy' | 'act'>;
}): VNode | null {
  const words = useWords().waiting;
  if (!job.wait?.until) return null;
  return (
    <ConfirmedButton
      label={words.stop}
      busy={action.busy}
      title={words.stopTitle}
      text={words.stopText}
      yes={words.stopYes}
      no={words.stopNo}
      onYes={() => action.act(() => post<Job>(`jobs/${job.id}/stop-waiting`))}
    />
  );
}

export function LateRows({ job, action }: { job: Job; action: JobAction }): VNode | null {
  const t = useWords();
  const line = lateLine(t, job);
  if (!line) return null;
  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{line}</h2>
          <p class="quiet">{job.wait?.until ? t.waiting.meanwhile : t.waiting.over}</p>
          {Boolean(job.wait?.skipped) && <p class="quiet">{t.waiting.skipped(job.wait?.skipped ?? 0)}</p>}
        </div>
        <StopWaiting job={job} action={action} />
      </div>
    </section>
  );
}
