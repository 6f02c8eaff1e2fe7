import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asProblem, get, post } from '../api.js';
import { dotted } from '../byline.js';
import type { JobAction } from '../job-action.js';
import { Confirm, ConfirmedButton } from '../parts/confirm.js';
import { Notice } from '../parts/notice.js';
import { Pages } from '../parts/pages.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { Job, KeptPage } from '../types.js';
import { useWords } from '../words/index.js';

/** Asks first, and once more if a later import is in the way. */
export function UndoButton({ job, action }: { job: Job; action: JobAction }): VNode {
  const t = useWords();
  const words = t.result;
  const [later, setLater] = useState<{ job: Job; isUnfinished: boolean }>();

  async function undo(force: boolean): Promise<Job | undefined> {
    try {
      return await post<Job>(`jobs/${job.id}/undo`, { force, language: t.language });
    } catch (refusal) {
      const { code, fault } = asProblem(refusal);
      if (code !== 'later_job') throw refusal;
      const other = await get<Job>(`jobs/${(fault.params as { job: number }).job}`);
      setLater({ job: other, isUnfinished: fault.code === 'later_job.unfinished' });
      return undefined;
    }
  }

  return (
    <>
      <ConfirmedButton
        label={job.undo.state === 'none' ? words.undo : words.undoRest}
        busy={action.busy}
        title={words.undoTitle}
        text={words.undoText}
        yes={words.undoYes}
        no={words.undoNo}
        onYes={() => action.act(() => undo(false))}
      />
      {later && (
        <Confirm
          title={words.forceTitle}
          text={
            <>
              <a href={`#/jobs/${later.job.id}`}>
                {dotted(
                  later.job.fileName || `#${later.job.id}`,
                  later.job.createdAt && t.when(later.job.createdAt),
                )}
              </a>
              <br />
              {later.isUnfinished ? words.forceUnfinished : words.forceText}
            </>
          }
          yes={words.forceYes}
          no={words.undoNo}
          onClose={() => setLater(undefined)}
          onYes={() => action.act(() => undo(true))}
        />
      )}
    </>
  );
}

/** What the undo put back, what it left and why, and whose that is. */
export function Undone({ job: { id, undo, stats } }: { job: Job }): VNode {
  const t = useWords();
  const words = t.result;
  const { targets } = useShop();
  const { restored = 0, kept = 0, deleted = 0, refused = 0 } = stats?.undo ?? {};
  const changed = kept - deleted - refused;
  const lines = [
    words.restored(restored),
    changed > 0 && words.kept(changed),
    deleted > 0 && words.ofDeleted(deleted),
    refused > 0 && words.refused(refused),
    undo.state !== 'done' && words.undoStopped,
  ];
  return (
    <>
      <Notice tone={undo.state === 'done' ? 'good' : 'warn'}>{lines.filter(Boolean).join(words.and)}</Notice>
      {changed > 0 && (
        <Pages load={(after) => get<KeptPage>(`jobs/${id}/kept`, { after, limit: 10 })}>
          {({ items }, turning) =>
            items.length === 0 ? null : (
              <section class="card">
                <h2>{words.keptTitle}</h2>
                <ol class="skipped">
                  {items.map(({ friend, name, targets: names }) => (
                    <li key={friend}>
                      <b>{name}</b>
                      <p class="quiet">{names.map((own) => targetLabel(t, targets, own)).join(', ')}</p>
                    </li>
                  ))}
                </ol>
                {turning}
              </section>
            )
          }
        </Pages>
      )}
    </>
  );
}
