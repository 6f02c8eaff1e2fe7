import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asProblem, post } from '../api.js';
import { go, useAction } from '../hooks.js';
import { Confirm } from '../parts/confirm.js';
import { DropZone } from '../parts/drop-zone.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import { Outcomes, SkippedRows } from '../parts/outcomes.js';
import { Screen } from '../parts/screen.js';
import { saveDraft } from '../session.js';
import { endingOf } from '../state.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

export function ResultScreen({ job, refresh }: { job: Job; refresh(job?: Job): void }): VNode {
  const t = useWords();
  const words = t.result;
  const undoing = useAction();
  const [question, setQuestion] = useState<'undo' | 'force'>();
  const stats = job.stats ?? {};
  const { error, undo, reasons } = stats;
  const ending = endingOf(job);

  async function sendUndo(force: boolean): Promise<void> {
    try {
      refresh(await post<Job>(`jobs/${job.id}/undo`, { force }));
    } catch (problem) {
      if (asProblem(problem).code !== 'later_job') throw problem;
      setQuestion('force');
    }
  }

  // The log is a new file: the first one's encoding, separator and sheet say nothing about it.
  function correctWith(uploadId: string): void {
    const needsDecimal =
      Array.isArray(reasons) && reasons.some(({ reason }) => reason === 'ambiguous_number');
    saveDraft(uploadId, { options: { duplicates: job.options.duplicates }, corrects: job.id, needsDecimal });
    go(`uploads/${uploadId}`);
  }

  return (
    <Screen step={5} title={words.titles[ending]} lead={`${job.fileName} · ${t.when(job.createdAt)}`}>
      {error && <ProblemNotice problem={{ code: error.code, detail: error.message }} />}
      {stats.cancelled && !undo && <Notice tone="warn">{t.problems.cancelled}</Notice>}
      {undo && (
        <Notice tone={ending === 'undone' ? 'good' : 'warn'}>
          {words.undone(undo.restored, undo.kept)} {ending !== 'undone' && words.undoStopped}
        </Notice>
      )}
      {Boolean(stats.total) && <Outcomes report={stats} note={undo && words.beforeUndo} />}
      <SkippedRows job={job} report={stats} />
      {stats.error_log_path && ending !== 'undone' && (
        <DropZone
          title={words.correctTitle}
          hint={words.correctText}
          button={words.correctChoose}
          onUploaded={correctWith}
        />
      )}
      <ProblemNotice problem={undoing.problem} />
      <div class="actions">
        {job.undoable && Boolean(stats.updated) && (
          <button
            type="button"
            class="button"
            aria-disabled={undoing.busy}
            onClick={() => setQuestion('undo')}
          >
            {words.undo}
          </button>
        )}
        <a class="button primary" href="#/">
          {words.another}
        </a>
      </div>
      {question && (
        <Confirm
          key={question}
          title={words[`${question}Title`]}
          text={words[`${question}Text`]}
          yes={words[`${question}Yes`]}
          no={words.undoNo}
          onAnswer={(confirmed) => {
            setQuestion(undefined);
            if (confirmed) undoing.run(() => sendUndo(question === 'force'));
          }}
        />
      )}
    </Screen>
  );
}
