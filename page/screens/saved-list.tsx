import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoad, useRefreshOnReturn } from '../hooks.js';
import { Screen, Waiting } from '../parts/screen.js';
import { savedRoute } from '../saved/paths.js';
import type { SavedImport } from '../types.js';
import { useWords } from '../words/index.js';

export function SavedListScreen(): VNode {
  const t = useWords();
  const words = t.saved;
  const { data, problem, refresh } = useLoad('saved', () => get<{ items: SavedImport[] }>('saved-imports'));
  useRefreshOnReturn(refresh);
  if (!data) return <Waiting problem={problem} />;
  return (
    <Screen title={words.title} lead={words.lead}>
      <div class="card">
        {data.items.length === 0 ? (
          <p>{words.none}</p>
        ) : (
          <ul class="imports">
            {data.items.map(({ name, watch, lastGood, heldJobs }) => (
              <li key={name}>
                <a href={`#/${savedRoute(name)}`}>{name}</a>
                <span class="quiet when">{watch ? words.watched : words.unwatched}</span>
                <span class="counts">{lastGood && words.lastGood(t.when(lastGood.at))}</span>
                {heldJobs.length > 0 && <span class="badge held">{words.heldCount(heldJobs.length)}</span>}
              </li>
            ))}
          </ul>
        )}
      </div>
    </Screen>
  );
}
