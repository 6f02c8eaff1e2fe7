import type { Job, JobSummary } from './types.js';
import type { Words } from './words/index.js';

/** Who did what to a job, in the order in which it happened. Empty if nobody was named. */
export function bylineOf({ by: words }: Words, job: JobSummary | Job): string {
  const { saved, undo } = job;
  const named = (act: (name: string) => string, name?: string | null): string | undefined =>
    name ? act(name) : undefined;
  const begun = saved
    ? [
        saved.source === 'folder' ? words.folder : named(words.sent, saved.by),
        named(words.released, saved.releasedBy),
      ]
    : ['check' in job && named(words.checked, job.check?.by), named(words.imported, job.by)];
  return dotted(...begun, named(words.undone, undo.by));
}

export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}
