import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { get } from '../api.js';
import { bylineOf, dotted } from '../byline.js';
import { useLoad, useRefreshOnReturn } from '../hooks.js';
import { Button } from '../parts/button.js';
import { HistorySearch, NO_SEARCH, type Search, searchQuery } from '../parts/history-search.js';
import { FriendImportList, ImportList } from '../parts/import-list.js';
import { FaultNotice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { isLive, stateOf } from '../state.js';
import type { JobSummary, Paged } from '../types.js';
import { lateLine } from '../waiting/late.js';
import { useWords } from '../words/index.js';

interface Place {
  search: Search;
  before?: number;
}

export function HistoryScreen(): VNode {
  const t = useWords();
  const words = t.history;
  // The browser's history keeps these, so that Back from an import returns to the same page of the same search.
  const [{ search, before }, setPlace] = useState<Place>(history.state ?? { search: NO_SEARCH });
  const query = searchQuery(search);
  const {
    latest: page,
    problem,
    refresh,
  } = useLoad(
    JSON.stringify([query, before]),
    () => get<Paged<JobSummary>>('jobs', { ...query, before, limit: 10 }),
    ({ items }) => items.some(isLive),
  );
  useRefreshOnReturn(refresh);
  if (!page) return <Waiting problem={problem} />;

  function show(place: Place): void {
    history.replaceState(place, '');
    setPlace(place);
  }

  function turnTo(next: number | null): void {
    show({ search, before: next ?? undefined });
    scrollTo(0, 0);
  }

  function countsOf(job: JobSummary): string {
    const { stats, undo, correctedBy } = job;
    if (undo.state !== 'none') return t.result.restored(stats?.undo?.restored ?? 0);
    const { corrected = 0, left = 0 } = correctedBy?.rows ?? {};
    return dotted(
      Boolean(stats?.total) && words.counts(stats?.updated ?? 0, stats?.total ?? 0),
      left > 0 && t.result.soFar(corrected, left),
      lateLine(t, job),
    );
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
      <HistorySearch search={search} onChange={(typed) => show({ search: typed })} />
      <FaultNotice fault={problem?.fault} />
      <div class="card">
        {entries.length > 0 ? (
          <ImportList entries={entries} />
        ) : (
          <p role="status">{Object.values(query).some(Boolean) ? words.noneFound : words.none}</p>
        )}
      </div>
      {(before || page.next) && (
        <div class="actions">
          {before && <Button onClick={() => turnTo(null)}>{words.newest}</Button>}
          {page.next && <Button onClick={() => turnTo(page.next)}>{words.older}</Button>}
        </div>
      )}
      {!before && <FriendImportList key={JSON.stringify(query)} query={query} />}
    </Screen>
  );
}
