import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Waiting } from '../../vocabulary/runs.js';
import { waitingMessage } from '../../vocabulary/runs.js';
import { say } from '../../words/index.js';
import { type Problem, post } from '../api.js';
import { useActionAt } from '../hooks.js';
import { Button } from '../parts/button.js';
import { ConfirmedButton } from '../parts/confirm.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { useTimeLeft } from '../time-left.js';
import type { Progress } from '../types.js';
import { useWords } from '../words/index.js';

const STEPS = { dry_run: 3, import: 4, undo: 5, friend_import: undefined };
/** Where the run ahead can be seen, by the reason that it gives. */
const LISTS: Record<string, string> = { turn: 'jobs', friend_import: 'friends' };
const LONG_IN_QUEUE_MS = 6000;
/** A pause that a worker has heard, and that is not seen by then, has been resumed elsewhere. */
const PAUSING_MS = 5000;

type Control = 'pause' | 'resume' | 'cancel';

interface Props {
  /** Of the job or friend import, in the API. */
  path: string;
  name: string;
  progress: Progress;
  workerSeen: boolean | null;
  /** What waits for a worker to hear it. */
  unheard: Control | null;
  /** An import waits for this check. */
  isRecheck?: boolean;
  onCancel?(): void;
  problem?: Problem;
}

export function RunScreen({
  path,
  name,
  progress: reported,
  workerSeen,
  unheard,
  isRecheck,
  onCancel,
  problem,
}: Props): VNode {
  const t = useWords();
  const words = t.run;
  const action = useActionAt(`${reported.phase === 'paused'} ${unheard}`);
  const [asked, setAsked] = useState<Control>();
  const [lingers, setLingers] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLingers(true), LONG_IN_QUEUE_MS);
    return () => clearTimeout(timer);
  }, []);

  const progress = useForwardOnly(reported);
  const { kind, phase, total, processed } = progress;
  const secondsLeft = useTimeLeft(progress);
  const paused = phase === 'paused';
  const percent = total > 0 ? Math.floor((100 * processed) / total) : undefined;

  const waiting = paused ? undefined : (progress.waiting as Waiting | undefined);
  const isStalled = !paused && (waiting !== undefined || workerSeen === false);
  useEffect(() => {
    if (asked !== 'pause') return;
    const timer = setTimeout(() => setAsked(undefined), paused ? 0 : PAUSING_MS);
    return () => clearTimeout(timer);
  }, [asked, paused]);

  function ask(control: Control): void {
    if (control === 'cancel') onCancel?.();
    action.run(() => post(`${path}/${control}`).then(() => setAsked(control)));
  }

  let status = isStalled && !waiting?.job ? words.stalled : words.phases[phase];
  const request = unheard ?? asked;
  if (request === 'pause' && !paused) status = words.pausing;
  if (unheard === 'resume' && paused) status = words.resuming;
  if (request === 'cancel') status = words.cancelling;
  const canResume = unheard ? unheard === 'pause' : paused;
  return (
    <Screen step={STEPS[kind]} title={isRecheck ? words.recheckTitle : words.titles[kind]} lead={name}>
      <section class="card">
        <div class="split" role="status">
          <h2>{status}</h2>
          {/* Spoken in tens, so that a screen reader is not drowned. */}
          {percent !== undefined && <span class="unseen">{percent - (percent % 10)}%</span>}
          {percent !== undefined && (
            <span class="percent" aria-hidden="true">
              {percent}%
            </span>
          )}
        </div>
        {percent === undefined && !paused && !isStalled ? (
          <progress key="unknown" aria-label={status} />
        ) : (
          <progress
            class={paused || isStalled ? 'paused' : undefined}
            max={100}
            value={percent ?? 0}
            aria-label={status}
          />
        )}
        {total > 0 && (
          <div class="split quiet">
            <span>{words.count(processed, total)}</span>
            {secondsLeft && !isStalled && <span>{words.timeLeft(secondsLeft)}</span>}
          </div>
        )}
      </section>
      <div aria-live="polite">
        {workerSeen === false ? (
          <Notice tone="warn">{unheard ? words.noWorkerToHear : words.noWorker}</Notice>
        ) : waiting ? (
          <Notice tone="warn">
            {say(waitingMessage(waiting), t.language)}{' '}
            {LISTS[waiting.reason] && (
              <a href={`#/${LISTS[waiting.reason]}/${waiting.job}`}>{words.seeAhead}</a>
            )}
          </Notice>
        ) : (
          phase === 'queued' && lingers && <Notice tone="warn">{words.longInQueue}</Notice>
        )}
      </div>
      <p class="quiet">
        {isRecheck ? words.recheckText : paused && kind !== 'dry_run' ? words.holdsLine : words.safeToLeave}
      </p>
      <FaultNotice fault={(action.problem ?? problem)?.fault} />
      <div class="actions">
        <ConfirmedButton
          label={words.cancel}
          title={words.cancelTitle}
          text={kind === 'dry_run' ? words.cancelCheckText : words.cancelText}
          yes={words.cancelYes}
          no={words.cancelNo}
          onYes={() => ask('cancel')}
        />
        {(kind !== 'dry_run' || paused) && (
          <Button
            look={canResume ? 'button primary' : 'button'}
            busy={action.busy}
            onClick={() => ask(canResume ? 'resume' : 'pause')}
          >
            {canResume ? words.resume : words.pause}
          </Button>
        )}
      </div>
    </Screen>
  );
}

/** A workflow outlives its run by a moment, in which it looks queued again. */
function useForwardOnly(progress: Progress): Progress {
  const begun = useRef<Progress | undefined>(undefined);
  if (progress.phase !== 'queued') begun.current = progress;
  return progress.phase === 'queued' && begun.current ? { ...begun.current, phase: 'finishing' } : progress;
}
