import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asProblem, type Problem, post } from '../api.js';
import { bylineOf, dotted } from '../byline.js';
import { saveDraft } from '../draft.js';
import { go, useAction, useRefreshOnReturn } from '../hooks.js';
import { Button } from '../parts/button.js';
import { ChangesDownload } from '../parts/changes-download.js';
import { Confirm } from '../parts/confirm.js';
import { DropZone } from '../parts/drop-zone.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Outcomes } from '../parts/outcomes.js';
import { Screen } from '../parts/screen.js';
import { Skipped } from '../parts/skipped.js';
import { Belongs, Reasons } from '../saved/reasons.js';
import { SaveOffer } from '../saved/save.js';
import { endingOf } from '../state.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

interface Props {
  job: Job;
  refresh(job?: Job): void;
  /** Why this tab's own start was refused: what is shown was then started elsewhere. */
  refused?: Problem;
}

export function ResultScreen({ job, refresh, refused }: Props): VNode {
  const t = useWords();
  const words = t.result;
  const undoing = useAction();
  const [question, setQuestion] = useState<'undo' | 'force'>();
  useRefreshOnReturn(refresh);
  const { undo, correctedBy, fileName, createdAt } = job;
  const stats = job.stats ?? {};
  const { restored = 0, kept = 0 } = stats.undo ?? {};
  const isUndone = undo.state !== 'none';
  const hasWritten = Boolean(stats.updated || stats.removedFrom) && undo.state !== 'done';
  const combines =
    Array.isArray(job.mappings) &&
    job.mappings.some((mapping) => mapping?.combine || mapping?.per?.length || mapping?.asOf);

  async function sendUndo(force: boolean): Promise<void> {
    try {
      refresh(await post<Job>(`jobs/${job.id}/undo`, { force, language: t.language }));
    } catch (problem) {
      if (asProblem(problem).code !== 'later_job') throw problem;
      setQuestion('force');
    }
  }

  // It is a new file: the first one's encoding, separator and sheet say nothing about it.
  function correctWith(uploadId: string): void {
    saveDraft(uploadId, { sheets: {}, corrects: job.id });
    go(`uploads/${uploadId}`);
  }

  const lead = dotted(fileName, createdAt && t.when(createdAt), bylineOf(t, job));
  return (
    <Screen step={5} title={words.titles[endingOf(job)]} lead={lead}>
      {job.saved && <Belongs saved={job.saved} />}
      <FaultNotice fault={refused?.fault} />
      {job.saved && <Reasons saved={job.saved} />}
      {stats.error && <FaultNotice fault={job.fault} stored={stats.error.message} />}
      {endingOf(job) === 'stopped' && stats.cancelled && <Notice tone="warn">{words.cancelled}</Notice>}
      {isUndone && (
        <Notice tone={undo.state === 'done' ? 'good' : 'warn'}>
          {words.restored(restored)}{' '}
          {undo.state === 'done' ? kept > 0 && words.kept(kept) : words.undoStopped}
        </Notice>
      )}
      {undo.state !== 'done' && <FaultNotice fault={undo.fault} />}
      {correctedBy && (
        <Notice tone="good">
          {words.corrected(t.when(correctedBy.at))}{' '}
          <a href={`#/jobs/${correctedBy.jobId}`}>{t.check.seeEarlier}</a>
        </Notice>
      )}
      {Boolean(stats.total) && (
        <Outcomes
          report={stats}
          updated={{
            label: isUndone ? t.outcomes.wereUpdated : t.outcomes.updated,
            count: stats.updated ?? 0,
          }}
          note={isUndone ? words.beforeUndo : undefined}
          mappings={job.mappings}
        />
      )}
      <Skipped job={job} report={stats} settled={isUndone || correctedBy !== null} />
      {job.errorLog === 'kept' &&
        !isUndone &&
        !correctedBy &&
        (!combines || Boolean(stats.errors || stats.skippedCells)) && (
          <DropZone
            title={words.correctTitle}
            hint={combines ? words.correctOriginal : words.correctText}
            button={words.correctChoose}
            onUploaded={correctWith}
          />
        )}
      <ChangesDownload job={job} />
      <SaveOffer job={job} />
      <FaultNotice fault={undoing.problem?.fault} />
      <div class="actions">
        {hasWritten && (
          <p class="quiet into">{undo.until ? words.undoUntil(t.when(undo.until)) : words.noUndo}</p>
        )}
        {hasWritten && job.undoable && (
          <Button busy={undoing.busy} onClick={() => setQuestion('undo')}>
            {isUndone ? words.undoRest : words.undo}
          </Button>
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
          onClose={() => setQuestion(undefined)}
          onYes={() => undoing.run(() => sendUndo(question === 'force'))}
        />
      )}
    </Screen>
  );
}
