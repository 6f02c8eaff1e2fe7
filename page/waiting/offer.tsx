import type { ComponentChildren, VNode } from 'preact';
import type { Choices } from '../choices.js';
import { Tick } from '../parts/fields.js';
import type { Validation } from '../types.js';
import { useWords } from '../words/index.js';

interface Props {
  report: Validation;
  /** Absent if the spec is not the page's to change. */
  editing?: { choices: Choices; onChange(choices: Choices): void };
  /** The button that checks again with her answers. */
  children?: ComponentChildren;
}

/** Off until she ticks it: anyone can type another's phone, and would get their points. */
export function WaitOffer({ report, editing, children }: Props): VNode | null {
  const words = useWords().waiting;
  if (!report.late && !(editing && report.noMatch)) return null;
  const { waitForFriends = false, ...options } = editing?.choices.options ?? {};
  return (
    <section class="card">
      <div>
        <h2>{words.offerTitle}</h2>
        <p class="quiet">{words.offerText}</p>
      </div>
      {editing && (
        <Tick
          label={words.tick}
          checked={waitForFriends}
          onChange={(isOn) =>
            editing.onChange({
              ...editing.choices,
              options: isOn ? { ...options, waitForFriends: true } : options,
            })
          }
        />
      )}
      {report.late && (waitForFriends || !editing) && <p>{words.willWait(report.late.waiting ?? 0)}</p>}
      {(waitForFriends || !editing) && <p class="tip">{words.risk}</p>}
      {waitForFriends !== Boolean(report.late) && children}
    </section>
  );
}
