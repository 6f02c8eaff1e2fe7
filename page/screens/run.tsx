import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Problem, post } from '../api.js';
import { useAction } from '../hooks.js';
import { Confirm } from '../parts/confirm.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { useTimeLeft } from '../time-left.js';
import type { Progress } from '../types.js';
import { useWords } from '../words/index.js';

const STEPS = { dry_run: 3, import: 4, undo: 5, friend_import: undefined };
const LONG_IN_QUEUE_MS = 6000;

type Control = 'pause' | 'resume' | 'cancel';

interface Props {
  /** Of the job or friend import, in the API. */
  path: string;
  name: string;
  progress: Progress;
  problem?: Problem;
}

export function RunScreen({ path, name, progress: reported, problem }: Props): VNode {
  const words = useWords().run;
  const action = useAction();
  const [asked, setAsked] = useState<Control>();
  const [confirming, setConfirming] = useState(false);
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

  function ask(control: Control): void {
    action.run(() => post(`${path}/${control}`).then(() => setAsked(control)));
  }

  let status = words.phases[phase];
  if (asked === 'pause' && !paused) status = words.pausing;
  if (asked === 'cancel') status = words.cancelling;
  return (
    <Screen step={STEPS[kind]} title={words.titles[kind]} lead={name}>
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
        {percent === undefined && !paused ? (
          <progress key="unknown" aria-label={status} />
        ) : (
          <progress
            class={paused ? 'paused' : undefined}
            max={100}
            value={percent ?? 0}
            aria-label={status}
          />
        )}
        {total > 0 && (
          <div class="split quiet">
            <span>{words.count(processed, total)}</span>
            {secondsLeft && <span>{words.timeLeft(secondsLeft)}</span>}
          </div>
        )}
      </section>
      <div aria-live="polite">
        {phase === 'queued' && lingers ? (
          <Notice tone="warn">{words.noWorker}</Notice>
        ) : (
          <p class="quiet">{paused && kind !== 'dry_run' ? words.holdsLine : words.safeToLeave}</p>
        )}
      </div>
      <ProblemNotice problem={problem ?? action.problem} />
      <div class="actions">
        <button type="button" class="button" onClick={() => setConfirming(true)}>
          {words.cancel}
        </button>
        {(kind !== 'dry_run' || paused) && (
          <button
            type="button"
            class={paused ? 'button primary' : 'button'}
            aria-disabled={action.busy}
            onClick={() => ask(paused ? 'resume' : 'pause')}
          >
            {paused ? words.resume : words.pause}
          </button>
        )}
      </div>
      {confirming && (
        <Confirm
          title={words.cancelTitle}
          text={kind === 'dry_run' ? words.cancelCheckText : words.cancelText}
          yes={words.cancelYes}
          no={words.cancelNo}
          onAnswer={(confirmed) => {
            setConfirming(false);
            if (confirmed) ask('cancel');
          }}
        />
      )}
    </Screen>
  );
}

/** A workflow outlives its run by a moment, in which it looks queued again. */
function useForwardOnly(progress: Progress): Progress {
  const begun = useRef<Progress | undefined>(undefined);
  if (progress.phase !== 'queued') begun.current = progress;
  return progress.phase === 'queued' && begun.current ? { ...begun.current, phase: 'finishing' } : progress;
}
