import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { ImportList } from '../parts/import-list.js';
import { ProblemNotice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { isLive, stateOf } from '../state.js';
import type { JobSummary, Paged } from '../types.js';
import { useWords } from '../words/index.js';

export function HistoryScreen({ before }: { before: string | undefined }): VNode {
  const words = useWords().history;
  const { data: page, problem } = useLoad(
    'history',
    () => get<Paged<JobSummary>>('jobs', { before, limit: 10 }),
    ({ items }) => items.some(isLive),
  );
  if (!page) return <Waiting problem={problem} />;
  const entries = page.items.map((job) => ({
    href: `#/jobs/${job.id}`,
    name: job.fileName,
    createdAt: job.createdAt,
    counts: job.stats?.total ? words.counts(job.stats.updated ?? 0, job.stats.total) : '',
    state: stateOf(job),
  }));
  return (
    <Screen title={words.title}>
      <ProblemNotice problem={problem} />
      <div class="card">{entries.length > 0 ? <ImportList entries={entries} /> : <p>{words.none}</p>}</div>
      <div class="actions">
        {before && (
          <a class="button" href="#/history">
            {words.newest}
          </a>
        )}
        {page.next && (
          <a class="button" href={`#/history/${page.next}`}>
            {words.older}
          </a>
        )}
      </div>
    </Screen>
  );
}
