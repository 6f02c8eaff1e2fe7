import type { VNode } from 'preact';
import { get } from '../api.js';
import { isLive, type State, stateOf } from '../state.js';
import type { FriendImportSummary, Paged } from '../types.js';
import { useWords } from '../words/index.js';
import type { Search } from './history-search.js';
import { Pages } from './pages.js';

interface Entry {
  href: string;
  name: string;
  createdAt: string | null;
  /** Who did what to it. */
  byline?: string | null;
  counts: string;
  state: State;
}

export function ImportList({ entries }: { entries: Entry[] }): VNode {
  const t = useWords();
  return (
    <ul class="imports">
      {entries.map(({ href, name, createdAt, byline, counts, state }) => (
        <li key={href}>
          <a href={href}>{name}</a>
          <span class="quiet when">{createdAt && t.when(createdAt)}</span>
          <span class="counts">{counts}</span>
          {byline && <span class="quiet byline">{byline}</span>}
          <span class={`badge ${state}`}>{t.history.states[state]}</span>
        </li>
      ))}
    </ul>
  );
}

/** A pasted list goes by this file name, so that it can be named in whichever language is on. */
export const PASTED_FILE = 'pasted-list.txt';

export function useListName(): (list: FriendImportSummary) => string {
  const { friends } = useWords();
  return ({ id, title, fileName }) =>
    fileName === PASTED_FILE ? friends.pastedName : title || fileName || `#${id}`;
}

export function FriendImportList({ query }: { query?: Partial<Search> }): VNode {
  const { friends: words, by } = useWords();
  const nameOf = useListName();
  return (
    <Pages
      load={(before) => get<Paged<FriendImportSummary>>('friend-imports', { ...query, before, limit: 5 })}
      isLive={({ items }) => items.some(isLive)}
    >
      {({ items }, turning) =>
        items.length === 0 ? null : (
          <section class="card">
            <h2>{words.earlier}</h2>
            <ImportList
              entries={items.map((list) => ({
                href: `#/friends/${list.id}`,
                name: nameOf(list),
                createdAt: list.createdAt,
                byline: list.by && by.imported(list.by),
                counts: words.added(list.stats?.insert ?? 0),
                state: stateOf(list),
              }))}
            />
            {turning}
          </section>
        )
      }
    </Pages>
  );
}
