import type { VNode } from 'preact';
import type { State } from '../state.js';
import { useWords } from '../words/index.js';

interface Entry {
  href: string;
  name: string;
  createdAt: string;
  counts: string;
  state: State;
}

export function ImportList({ entries }: { entries: Entry[] }): VNode {
  const t = useWords();
  return (
    <ul class="imports">
      {entries.map(({ href, name, createdAt, counts, state }) => (
        <li key={href}>
          <a href={href}>{name}</a>
          <span class="quiet when">{t.when(createdAt)}</span>
          <span class="counts">{counts}</span>
          <span class={`badge ${state}`}>{t.history.states[state]}</span>
        </li>
      ))}
    </ul>
  );
}
