import type { VNode } from 'preact';
import { get } from '../api.js';
import { bylineOf, dotted } from '../byline.js';
import { useLoad, useRefreshOnReturn } from '../hooks.js';
import { FriendImportList, ImportList } from '../parts/import-list.js';
import { FaultNotice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { isLive, stateOf } from '../state.js';
import type { JobSummary, Paged } from '../types.js';
import { useWords } from '../words/index.js';

export function HistoryScreen({ before }: { before?: string }): VNode {
  const t = useWords();
  const words = t.history;
  const {
    data: page,
    problem,
    refresh,
  } = useLoad(
    'history',
    () => get<Paged<JobSummary>>('jobs', { before, limit: 10 }),
    ({ items }) => items.some(isLive),
  );
  useRefreshOnReturn(refresh);
  if (!page) return <Waiting problem={problem} />;

  function countsOf({ stats, undo }: JobSummary): string {
    if (undo.state !== 'none') return t.result.restored(stats?.undo?.restored ?? 0);
    return stats?.total ? words.counts(stats.updated ?? 0, stats.total) : '';
  }

  const entries = page.items.map((job) => ({
    href: `#/jobs/${job.id}`,
    name: job.fileName || `#${job.id}`,
    createdAt: job.createdAt,
    byline: dotted(job.saved?.name, bylineOf(t, job)),
    counts: countsOf(job),
    state: stateOf(job),
  }));
  return (
    <Screen title={words.title}>
      <FaultNotice fault={problem?.fault} />
      <div class="card">{entries.length > 0 ? <ImportList entries={entries} /> : <p>{words.none}</p>}</div>
      {(before || page.next) && (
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
      )}
      {!before && <FriendImportList />}
    </Screen>
  );
}
