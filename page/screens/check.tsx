import type { VNode } from 'preact';
import { post } from '../api.js';
import { go, useAction } from '../hooks.js';
import { Changes } from '../parts/changes.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import { Outcomes, SkippedRows } from '../parts/outcomes.js';
import { Screen } from '../parts/screen.js';
import { readDraft, saveDraft } from '../session.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

export function CheckScreen({ job, refresh }: { job: Job; refresh(job?: Job): void }): VNode {
  const t = useWords();
  const words = t.check;
  const action = useAction();
  const { check, validation, uploadId } = job;
  const error = check && validation?.error;
  const report = check && !error && !validation?.cancelled ? validation : null;
  const options = check || !uploadId ? job.options : readDraft(uploadId).options;

  function send(what: 'dry-run' | 'start'): void {
    action.run(() =>
      post<Job>(`jobs/${job.id}/${what}`, options).then(refresh, (problem) => {
        refresh();
        throw problem;
      }),
    );
  }

  function changeColumns(id: string): void {
    saveDraft(id, {
      ...readDraft(id),
      options,
      choice: { uniqueKey: job.uniqueKey, mappings: job.mappings },
    });
    go(`uploads/${id}/columns`);
  }

  return (
    <Screen step={3} title={words.title} lead={`${job.fileName} · ${words.nothingYet}`}>
      {error && <ProblemNotice problem={{ code: error.code, detail: error.message }} />}
      {!report && !error && <Notice tone="warn">{words.notChecked}</Notice>}
      {report && check && (
        <>
          {check.outdated && (
            <Notice tone="warn">
              {words.outdated}{' '}
              <button type="button" class="link" onClick={() => send('dry-run')}>
                {words.again}
              </button>
            </Notice>
          )}
          {check.earlierImport && (
            <Notice tone="warn">
              {words.importedBefore(t.when(check.earlierImport.at))}{' '}
              <a href={`#/jobs/${check.earlierImport.jobId}`}>{words.seeEarlier}</a>
            </Notice>
          )}
          <Outcomes report={report} note={words.at(t.when(check.at))} />
          {Boolean(report.willUpdate) && <Changes report={report} mappings={job.mappings} />}
          <SkippedRows job={job} report={report} />
          <Notes job={job} />
        </>
      )}
      <ProblemNotice problem={action.problem} />
      <div class="actions">
        {uploadId && (
          <button type="button" class="button" onClick={() => changeColumns(uploadId)}>
            {words.change}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          aria-disabled={action.busy}
          onClick={() => send(report ? 'start' : 'dry-run')}
        >
          {report ? words.start(report.willUpdate ?? 0) : words.run}
        </button>
      </div>
    </Screen>
  );
}

function Notes({ job }: { job: Job }): VNode {
  const words = useWords().check;
  const rejects = job.options.duplicates === 'reject';
  return (
    <section class="notes">
      <h2>{words.notes}</h2>
      <ul>
        <li>{rejects ? words.repeatsRejected : words.lastRowWins}</li>
        {!rejects && job.mappings.some(({ mode }) => mode === 'fill') && <li>{words.firstRowFills}</li>}
        <li>{words.noAutomations}</li>
        <li>{words.canUndo}</li>
      </ul>
    </section>
  );
}
