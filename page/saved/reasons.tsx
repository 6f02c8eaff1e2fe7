import type { VNode } from 'preact';
import { wordFault } from '../faults.js';
import { Notice } from '../parts/notice.js';
import { useShop } from '../shop.js';
import type { SavedJob } from '../types.js';
import { useWords } from '../words/index.js';
import { savedRoute } from './paths.js';

/** Why a file is held, or was. */
export function Reasons({ saved: { held, outcome } }: { saved: SavedJob }): VNode | null {
  const t = useWords();
  const shop = useShop();
  if (held.length === 0) return null;
  return (
    <Notice tone="warn">
      <strong>{outcome === 'held' ? t.held.why : t.held.wasHeld}</strong>
      <ul class="points">
        {held.map(({ guard, fault, cause }) => (
          <li key={guard}>{wordFault(t, shop, cause ?? fault).text}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function Belongs({ saved: { name } }: { saved: SavedJob }): VNode {
  return (
    <p>
      {useWords().saved.belongs} <a href={`#/${savedRoute(name)}`}>{name}</a>
    </p>
  );
}
