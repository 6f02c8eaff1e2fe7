import type { VNode } from 'preact';
import type { Reason } from '../../vocabulary/faults.js';
import { get } from '../api.js';
import type { Job, SkippedPage } from '../types.js';
import { useWords } from '../words/index.js';
import { Pages } from './pages.js';

export type LogQuery = {
  corrected?: 'exclude';
  run: 'dry-run' | 'import';
  noMatch: 'include' | 'exclude';
  reason?: Reason;
};

/** Each row's cells wrap, so that the faulty one is in sight on a phone too. */
export function SkippedRows({ job, query }: { job: Job; query: LogQuery }): VNode {
  const t = useWords();
  const { language } = t;
  return (
    <Pages
      variant={language}
      load={(after) => get<SkippedPage>(`jobs/${job.id}/skipped`, { ...query, language, after, limit: 10 })}
    >
      {({ header, items }, turning) => (
        <>
          <ol class="skipped" aria-live="polite">
            {items.map(({ row, message, cells, faulty }) => (
              <li key={row}>
                <p>
                  <b>{t.row(row)}</b> {message}
                </p>
                <dl class="cells">
                  {header.map((name, at) => {
                    const isFaulty = faulty.includes(at);
                    const text = cells[at] || t.empty;
                    return (
                      (isFaulty || cells[at]) && (
                        <div key={at} class={isFaulty ? 'faulty' : undefined}>
                          <dt>
                            {name} {isFaulty && <span class="unseen">({t.outcomes.faultyCell})</span>}
                          </dt>
                          <dd>{isFaulty ? <mark>{text}</mark> : text}</dd>
                        </div>
                      )
                    );
                  })}
                </dl>
              </li>
            ))}
          </ol>
          {turning}
        </>
      )}
    </Pages>
  );
}
