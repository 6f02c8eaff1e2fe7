import type { VNode } from 'preact';
import { bylineOf, dotted } from '../byline.js';
import { Audience } from '../export/audience.js';
import { useRefreshOnReturn } from '../hooks.js';
import type { JobAction } from '../job-action.js';
import { ChangesDownload } from '../parts/changes-download.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Outcomes } from '../parts/outcomes.js';
import { Screen } from '../parts/screen.js';
import { Skipped } from '../parts/skipped.js';
import { CorrectedSoFar, CorrectionUpload } from '../result/corrections.js';
import { UndoButton, Undone } from '../result/undo.js';
import { Belongs, Reasons } from '../saved/reasons.js';
import { SaveOffer } from '../saved/save.js';
import { endingOf, isCorrected } from '../state.js';
import type { Job } from '../types.js';
import { LateRows } from '../waiting/late.js';
import { useWords } from '../words/index.js';

interface Props {
  job: Job;
  refresh(job?: Job): void;
  /** Its problem may be that of a start: what is shown was then started elsewhere. */
  action: JobAction;
}

export function ResultScreen({ job, refresh, action }: Props): VNode {
  const t = useWords();
  const words = t.result;
  useRefreshOnReturn(refresh);

  const { undo, fileName, createdAt } = job;
  const stats = job.stats ?? {};
  const isUndone = undo.state !== 'none';
  const hasWritten =
    Boolean(stats.updated || stats.removedFrom || stats.late?.updated) && undo.state !== 'done';

  const lead = dotted(fileName, createdAt && t.when(createdAt), bylineOf(t, job));
  return (
    <Screen step={5} title={words.titles[endingOf(job)]} lead={lead}>
      {job.saved && <Belongs saved={job.saved} />}
      <FaultNotice fault={action.problem?.fault} />
      {job.saved && <Reasons saved={job.saved} />}
      {stats.error && <FaultNotice fault={job.fault} stored={stats.error.message} />}
      {endingOf(job) === 'stopped' && stats.cancelled && <Notice tone="warn">{words.cancelled}</Notice>}
      {isUndone && <Undone job={job} />}
      {undo.state !== 'done' && <FaultNotice fault={undo.fault} />}
      <CorrectedSoFar job={job} />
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
      <LateRows job={job} action={action} />
      <Skipped job={job} report={stats} settled={isUndone || isCorrected(job)} />
      <CorrectionUpload job={job} />
      <Audience job={job} />
      <ChangesDownload job={job} />
      <SaveOffer job={job} />
      <div class="actions">
        {hasWritten && (
          <p class="quiet into">{undo.until ? words.undoUntil(t.when(undo.until)) : words.noUndo}</p>
        )}
        {hasWritten && job.undoable && <UndoButton job={job} action={action} />}
        <a class="button primary" href="#/">
          {words.another}
        </a>
      </div>
    </Screen>
  );
}
