import type { ComponentChildren, VNode } from 'preact';
import { useWords } from '../words/index.js';

export function Notice({ tone, children }: { tone: 'good' | 'warn'; children: ComponentChildren }): VNode {
  return <div class={`notice ${tone}`}>{children}</div>;
}

/** Plain words for the code. The server's own message, in English, names the row or column. */
export function ProblemNotice({ problem }: { problem?: { code: string; detail?: string } }): VNode | null {
  const t = useWords();
  if (!problem) return null;
  return (
    <div class="notice bad" role="alert">
      <p>{t.problems[problem.code] ?? t.problems.internal_error}</p>
      {problem.detail && problem.code !== 'unavailable' && (
        <details>
          <summary>{t.details}</summary>
          <p lang="en">{problem.detail}</p>
        </details>
      )}
    </div>
  );
}
