import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { post } from '../api.js';
import { bylineOf, dotted } from '../byline.js';
import { Changes } from '../check/changes.js';
import { Rechecked } from '../check/warnings.js';
import type { JobAction, Starting } from '../job-action.js';
import { checkAgain } from '../job-action.js';
import { Button } from '../parts/button.js';
import { Confirm } from '../parts/confirm.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { Skipped } from '../parts/skipped.js';
import { Comparison } from '../saved/comparison.js';
import { Belongs, Reasons } from '../saved/reasons.js';
import { completedReport, isLive } from '../state.js';
import type { Job, SavedJob } from '../types.js';
import { useWords } from '../words/index.js';

interface Props {
  job: Job;
  saved: SavedJob;
  action: JobAction;
  starting: Starting;
}

/** Any other fault is that of a way on which was tried. */
const SAID_BY_THE_REASON = /^already_imported(\.alike|\.no_notes)?$/;

/** A saved import's file that has not been let through: it waits for its check, or for a person. */
export function HeldScreen({ job, saved, action, starting }: Props): VNode {
  const { act } = action;
  const t = useWords();
  const words = t.held;
  const { language } = t;
  const [question, setQuestion] = useState<'release' | 'force' | 'discard' | 'again' | 'corrects'>();
  const { id, check, fileName, createdAt } = job;
  const { releasable, addedBefore, laterJob, until } = saved;
  const isWaiting = isLive(job);
  const report = releasable ? completedReport(job) : null;
  const needsCheck = !report || action.problem?.code === 'check_outdated';

  function answer(): void {
    // The question has warned of a later file, if there is one.
    const startAnew = (way: object): void =>
      act(() => post(`jobs/${id}/start`, { ...way, force: laterJob !== null, language }));
    if (question === 'discard') act(() => post(`jobs/${id}/cancel`));
    else if (question === 'again') startAnew({ again: true });
    else if (question === 'corrects') startAnew({ corrects: addedBefore?.job });
    else starting.start({ force: question === 'force' });
  }

  function goOn(): void {
    if (needsCheck) act(() => checkAgain(job, language));
    else setQuestion(laterJob ? 'force' : 'release');
  }

  return (
    <Screen
      title={isWaiting ? words.waitingTitle : words.title}
      lead={dotted(fileName, createdAt && t.when(createdAt), bylineOf(t, job), t.check.nothingYet)}
    >
      <Belongs saved={saved} />
      <FaultNotice fault={action.problem?.fault} />
      {isWaiting ? (
        <section class="card">
          <progress aria-label={words.waitingTitle} />
          {job.workerSeen === false ? (
            <Notice tone="warn">{t.run.noWorker}</Notice>
          ) : (
            <p>{words.waitingText}</p>
          )}
        </section>
      ) : (
        <>
          <Rechecked job={job} insteadOf={starting.insteadOf} />
          <Reasons saved={saved} />
          {!releasable && <p>{words.unreadable}</p>}
          {addedBefore && (
            <p>
              {words.addedBefore}{' '}
              {addedBefore.job && <a href={`#/jobs/${addedBefore.job}`}>{t.problems.seeJob}</a>}
            </p>
          )}
          {addedBefore && check?.fault && !SAID_BY_THE_REASON.test(check.fault.code) && (
            <FaultNotice fault={check.fault} />
          )}
          {laterJob && (
            <Notice tone="warn">
              {words.later} <a href={`#/jobs/${laterJob}`}>{t.problems.seeJob}</a>
            </Notice>
          )}
          {(saved.figures || !addedBefore) && <Comparison saved={saved} />}
          {report && Boolean(report.willUpdate) && <Changes report={report} mappings={job.mappings} />}
          {report && <Skipped job={job} report={report} />}
        </>
      )}
      <div class="actions">
        {until && <p class="quiet into">{words.until(t.when(until))}</p>}
        <Button busy={action.busy} onClick={() => setQuestion('discard')}>
          {words.discard}
        </Button>
        {addedBefore && !isWaiting && (
          <Button busy={action.busy} onClick={() => setQuestion('again')}>
            {words.again}
          </Button>
        )}
        {addedBefore?.job && !isWaiting && (
          <Button busy={action.busy} onClick={() => setQuestion('corrects')}>
            {words.corrects}
          </Button>
        )}
        {releasable && !addedBefore && !isWaiting && (
          <Button busy={action.busy} onClick={goOn}>
            {needsCheck ? t.check.again : words.release}
          </Button>
        )}
      </div>
      {question && (
        <Confirm
          title={words[`${question}Title`]}
          text={`${words[`${question}Text`](report?.willUpdate ?? 0)}${addedBefore && laterJob && question !== 'discard' ? ` ${words.later}` : ''}`}
          yes={words[`${question}Yes`]}
          no={words.no}
          onClose={() => setQuestion(undefined)}
          onYes={answer}
        />
      )}
    </Screen>
  );
}
