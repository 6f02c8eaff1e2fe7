import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { message, say } from '../../words/index.js';
import { download } from '../api.js';
import { downloadName } from '../download-name.js';
import { SharersLink } from '../export/coverage.js';
import { useAction } from '../hooks.js';
import type { Job, Report } from '../types.js';
import { useWords } from '../words/index.js';
import { n } from '../words/shapes.js';
import { Button } from './button.js';
import { FaultNotice, Notice } from './notice.js';
import { type LogQuery, SkippedRows } from './skipped-rows.js';

interface Props {
  job: Job;
  report: Report;
  /** There is nothing left to correct, as the job was undone or corrected. */
  settled?: boolean;
  /** In place of the list of reasons. */
  children?: ComponentChildren;
}

/** The rows with faults and, apart from them, those of people who are no friends. */
export function Skipped({ job, report, settled, children }: Props): VNode {
  const t = useWords();
  const words = t.outcomes;
  const { errors = 0, noMatch = 0, skippedCells = 0 } = report;
  const run = job.status === 'pending' ? 'dry-run' : 'import';
  const left = settled ? 0 : (job.correctedBy?.rows?.left ?? 0);
  const titles =
    left > 0
      ? [words.faultsLeft(left)]
      : [
          errors > 0 && (settled ? words.wereSkipped : words.faults)(errors),
          skippedCells > 0 && words.skippedCells(skippedCells),
        ].filter(Boolean);
  return (
    <>
      {titles.length > 0 && (
        <section class="card">
          <div>
            <h2 class={settled ? 'marked apart' : 'marked bad'}>{titles.join(' · ')}</h2>
            {left === 0 && <p class="quiet">{errors > 0 ? words.faultsHint : words.cellsHint}</p>}
          </div>
          {children ?? (left === 0 && <Reasons report={report} settled={settled} />)}
          <Log
            job={job}
            query={{ run, noMatch: 'exclude', corrected: left > 0 ? 'exclude' : undefined }}
            saveText={settled ? words.downloadThese : words.downloadFaults}
          />
        </section>
      )}
      {noMatch > 0 && (
        <section class="card">
          <div>
            <h2 class="marked apart">{words.strangers(noMatch)}</h2>
            <p class="quiet">{words.strangersHint}</p>
          </div>
          <Log
            job={job}
            query={{ run, noMatch: 'include', reason: 'no_match' }}
            saveText={words.downloadAll}
          />
        </section>
      )}
      {job.errorLog === 'gone' && <Notice tone="warn">{words.logGone}</Notice>}
      {job.errorLog === 'delayed' && <Notice tone="warn">{say(message('log_delayed'), t.language)}</Notice>}
    </>
  );
}

function Reasons({ report: { reasons }, settled }: Pick<Props, 'report' | 'settled'>): VNode | null {
  const t = useWords();
  // The CMS's own code may have written the report.
  const known = Array.isArray(reasons)
    ? reasons.filter(({ reason }) => reason !== 'no_match' && reason in t.reasons)
    : [];
  if (known.length === 0) return null;
  return (
    <ul class="reasons">
      {known.map(({ reason, count }) => (
        <li key={reason}>
          <b>{n(count)}</b>
          <span>{t.reasons[reason][0]}</span>
          {!settled && (
            <span class="quiet">
              {t.reasons[reason][1]} {reason === 'ambiguous_match' && <SharersLink />}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function Log({ job, query, saveText }: { job: Job; query: LogQuery; saveText: string }): VNode | null {
  const { outcomes: words, language } = useWords();
  const saving = useAction();
  const [open, setOpen] = useState(false);
  if (job.errorLog !== 'kept') return null;
  const { run, noMatch, corrected } = query;
  const name = downloadName(job, words.fileNames[noMatch]);
  const save = (): Promise<void> =>
    download(`jobs/${job.id}/errors`, name, { run, noMatch, corrected, language });
  return (
    <>
      <div class="tools">
        <Button expanded={open} onClick={() => setOpen(!open)}>
          {words.view}
        </Button>
        <Button busy={saving.busy} onClick={() => saving.run(save)}>
          {saveText}
        </Button>
      </div>
      <FaultNotice fault={saving.problem?.fault} />
      {open && <SkippedRows job={job} query={query} />}
    </>
  );
}
