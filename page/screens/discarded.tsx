import type { VNode } from 'preact';
import { Screen } from '../parts/screen.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

/** For a tab or a link that still names the draft. */
export function DiscardedScreen({ job }: { job: Job }): VNode {
  const { check: words, stuck } = useWords();
  return (
    <Screen title={words.discarded} lead={job.fileName ?? undefined}>
      <p class="card">{words.discardedText}</p>
      <div class="actions">
        <a class="button primary" href="#/">
          {stuck.start}
        </a>
      </div>
    </Screen>
  );
}
