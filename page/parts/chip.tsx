import type { VNode } from 'preact';
import { useWords } from '../words/index.js';
import { Button } from './button.js';

/** One of several small choices. With `onRemove`, it can be taken back. */
export function Chip({ text, onRemove }: { text: string; onRemove?(): void }): VNode {
  const t = useWords();
  return (
    <span class="chip">
      {text}
      {onRemove && (
        <Button look="link" label={`${t.remove}: ${text}`} onClick={onRemove}>
          ×
        </Button>
      )}
    </span>
  );
}
