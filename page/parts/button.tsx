import type { ComponentChildren, VNode } from 'preact';

interface Props {
  look?: 'button' | 'button primary' | 'link';
  /** It stays in the tab order, as a disabled button would drop the focus. */
  busy?: boolean;
  expanded?: boolean;
  /** Where its text alone would not say what it acts on. */
  label?: string;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ look = 'button', busy, expanded, label, onClick, children }: Props): VNode {
  return (
    <button
      type="button"
      class={look}
      aria-disabled={busy}
      aria-expanded={expanded}
      aria-label={label}
      onClick={() => busy || onClick()}
    >
      {children}
    </button>
  );
}
