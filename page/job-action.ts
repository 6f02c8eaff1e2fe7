// What the screens of one job ask of the server.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { Language } from '../words/index.js';
import { asProblem, type Problem, post } from './api.js';
import { useActionAt } from './hooks.js';
import { completedReport, isLive } from './state.js';
import type { Job } from './types.js';

export interface JobAction {
  busy: boolean;
  problem?: Problem;
  /** Sends a request, and shows the job as it then stands, whether that was refused or not. */
  act(request: () => Promise<Job | undefined>): void;
}

function stepOf(job: Job | undefined): string {
  return String([job?.status, job?.check?.id, job?.progress?.kind, job?.undo.state, job?.saved?.outcome]);
}

export function useJobAction(job: Job | undefined, refresh: (job?: Job) => void): JobAction {
  const { run, busy, problem } = useActionAt(stepOf(job));
  function act(request: () => Promise<Job | undefined>): void {
    run(() =>
      request().then(refresh, (refusal) => {
        refresh();
        throw refusal;
      }),
    );
  }
  return { busy, problem, act };
}

export function checkAgain({ id, options, saved }: Job, language: Language): Promise<Job> {
  return post(`jobs/${id}/dry-run`, saved ? { language } : { ...options, language });
}

export interface Starting {
  /** Imports what the check on the screen shows. If the friends may have changed since, it checks again first. */
  start(more?: { force: boolean }): void;
  isRechecking: boolean;
  giveUp(): void;
  /** The job as it was shown, if the check on the screen was made in its import's place. */
  insteadOf?: Job;
}

export function useStarting(job: Job | undefined, action: JobAction, language: Language): Starting {
  const [awaited, setAwaited] = useState<{ shown: Job; more?: object }>();
  const [stopped, setStopped] = useState<{ shown: Job; by?: number }>();
  const send = ({ id, check }: Job, more?: object): Promise<Job> =>
    post(`jobs/${id}/start`, { ...more, check: check?.id, language });

  async function startIfFresh(shown: Job, more?: object): Promise<Job> {
    try {
      return await send(shown, { ...more, fresh: true });
    } catch (refusal) {
      if (asProblem(refusal).fault.code !== 'check_outdated.friends') throw refusal;
      const checking = await checkAgain(shown, language);
      setAwaited({ shown, more });
      return checking;
    }
  }

  useLayoutEffect(() => {
    if (!awaited || !job || action.busy || isLive(job)) return;
    const { shown, more } = awaited;
    setAwaited(undefined);
    if (!completedReport(job)) return;
    const isSame =
      job.check?.digest === shown.check?.digest && (shown.check?.isBehind || !job.check?.isBehind);
    if (isSame) action.act(() => send(job, more));
    else setStopped({ shown, by: job.check?.id });
  }, [awaited, job, action.busy]);

  return {
    start: (more) => job && action.act(() => startIfFresh(job, more)),
    isRechecking: awaited !== undefined,
    giveUp: () => setAwaited(undefined),
    insteadOf: stopped?.by === job?.check?.id ? stopped?.shown : undefined,
  };
}
