import type { VNode } from 'preact';
import { download } from '../api.js';
import { useAction } from '../hooks.js';
import type { Job, Report } from '../types.js';
import { useWords } from '../words/index.js';
import { n } from '../words/shapes.js';
import { Bar } from './bar.js';
import { ProblemNotice } from './notice.js';

export function Outcomes({ report, note }: { report: Report; note?: string }): VNode {
  const t = useWords();
  const words = t.outcomes;
  const { total = 0, processed = total, willUpdate, updated = 0 } = report;
  return (
    <section class="card">
      <div class="split">
        <h2>{t.rows(total)}</h2>
        {note && <p class="quiet">{note}</p>}
      </div>
      <Bar
        parts={[
          {
            tone: 'good',
            label: willUpdate === undefined ? words.updated : words.willUpdate,
            count: willUpdate ?? updated,
          },
          { tone: 'same', label: words.unchanged, count: report.unchanged ?? 0 },
          { tone: 'merged', label: words.merged, count: report.merged ?? 0 },
          { tone: 'apart', label: words.noMatch, count: report.noMatch ?? 0 },
          { tone: 'bad', label: words.errors, count: report.errors ?? 0 },
          { tone: 'none', label: words.unreached, count: total - processed },
        ]}
      />
    </section>
  );
}

/** The rows with faults and, apart from them, those of people who are no friends. */
export function SkippedRows({ job, report }: { job: Job; report: Report }): VNode {
  const t = useWords();
  const words = t.outcomes;
  const saving = useAction();
  const { errors = 0, noMatch = 0, reasons } = report;
  const faults = Array.isArray(reasons) ? reasons.filter(({ reason }) => reason !== 'no_match') : [];

  function downloadButton(rows: 'include' | 'exclude'): VNode | undefined {
    if (!report.error_log_path) return undefined;
    const run = report === job.validation ? 'dry-run' : 'import';
    const name = `${job.fileName.replace(/\.\w+$/, '')}-${rows === 'include' ? 'skipped' : 'to-correct'}.csv`;
    const save = (): Promise<void> => download(`jobs/${job.id}/errors?run=${run}&noMatch=${rows}`, name);
    return (
      <button type="button" class="button" aria-disabled={saving.busy} onClick={() => saving.run(save)}>
        {rows === 'include' ? words.downloadAll : words.downloadFaults}
      </button>
    );
  }

  return (
    <>
      {errors > 0 && (
        <section class="card">
          <div class="split">
            <div>
              <h2 class="marked bad">{words.faults(errors)}</h2>
              <p class="quiet">{words.faultsHint}</p>
            </div>
            {downloadButton('exclude')}
          </div>
          <ul class="reasons">
            {faults.map(({ reason, count }) => {
              const [what, cure] = t.reasons[reason] ?? [reason];
              return (
                <li key={reason}>
                  <b>{n(count)}</b>
                  <span>{what}</span>
                  <span class="quiet">{cure}</span>
                </li>
              );
            })}
          </ul>
        </section>
      )}
      {noMatch > 0 && (
        <section class="card">
          <div class="split">
            <div>
              <h2 class="marked apart">{words.strangers(noMatch)}</h2>
              <p class="quiet">{words.strangersHint}</p>
            </div>
            {downloadButton('include')}
          </div>
        </section>
      )}
      <ProblemNotice problem={saving.problem} />
    </>
  );
}
