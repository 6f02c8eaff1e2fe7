import type { VNode } from 'preact';
import { saveDraft } from '../draft.js';
import { go } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { Notice } from '../parts/notice.js';
import { isCorrected } from '../state.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

/** How far later imports have put the skipped rows right. */
export function CorrectedSoFar({ job }: { job: Job }): VNode | null {
  const t = useWords();
  const words = t.result;
  if (!job.correctedBy) return null;
  const { jobId, at, rows } = job.correctedBy;
  const isInDoubt = !rows && Boolean(job.stats?.errors || job.stats?.skippedCells);
  return (
    <Notice tone={rows?.left || isInDoubt ? 'warn' : 'good'}>
      {rows && <b>{words.soFar(rows.corrected, rows.left)} </b>}
      {words.corrected(t.when(at))} {isInDoubt && words.whichUnknown}{' '}
      <a href={`#/jobs/${jobId}`}>{t.check.seeEarlier}</a>
    </Notice>
  );
}

export function CorrectionUpload({ job }: { job: Job }): VNode | null {
  const words = useWords().result;
  const { stats, mappings } = job;
  const combines =
    Array.isArray(mappings) &&
    mappings.some((mapping) => mapping?.combine || mapping?.per?.length || mapping?.asOf);
  if (job.errorLog !== 'kept' || job.undo.state !== 'none' || isCorrected(job)) return null;
  if (combines && !stats?.errors && !stats?.skippedCells) return null;

  // It is a new file: the first one's encoding, separator and sheet say nothing about it.
  function correctWith(uploadId: string): void {
    saveDraft(uploadId, { sheets: {}, corrects: job.id });
    go(`uploads/${uploadId}`);
  }

  return (
    <DropZone
      title={words.correctTitle}
      hint={combines ? words.correctOriginal : words.correctText}
      button={words.correctChoose}
      onUploaded={correctWith}
    />
  );
}
