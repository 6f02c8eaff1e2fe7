import type { VNode } from 'preact';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import type { Job, Validation } from '../types.js';
import { useWords } from '../words/index.js';

/** Below this share of the rows, the key is likelier to be wrong than the customers to be strangers. */
const ALMOST_NOTHING = 0.05;

/** Why pressing Import led to another check, and no further. Also says if another import would go first. */
export function Rechecked({ job, insteadOf }: { job: Job; insteadOf?: Job }): VNode | null {
  const words = useWords().check;
  const [before = 0, now = 0] = [insteadOf, job].map((own) => own?.validation?.willUpdate);
  const lines = [
    insteadOf && words.notImportedYet,
    insteadOf && insteadOf.check?.digest !== job.check?.digest && words.differs,
    insteadOf && before !== now && words.nowUpdates(now, before),
    job.check?.isBehind && words.behind,
  ].filter(Boolean);
  return lines.length > 0 ? <Notice tone="warn">{lines.join(' ')}</Notice> : null;
}

export function Warnings({ job, report, onCheck }: { job: Job; report: Validation; onCheck(): void }): VNode {
  const t = useWords();
  const words = t.check;
  const { outdated, earlierImport, sameFileName } = job.check ?? {};
  const { again, corrects } = job.options;
  const earlier = corrects ? undefined : (earlierImport ?? sameFileName);
  const { total = 0, filtered = 0, reasons = [], keys = [] } = report;
  // These rows' keys are never looked up.
  const unread = reasons.filter(({ reason }) => reason === 'hidden_row' || reason === 'malformed_row');
  const tried = unread.reduce((left, { count }) => left - count, total - filtered);
  const found = keys.reduce((sum, key) => sum + key.found, 0);
  return (
    <>
      {keys.length > 0 && found < tried * ALMOST_NOTHING && (
        <Notice tone="warn">{words.wrongKey(found, tried)}</Notice>
      )}
      {outdated && !job.check?.isBehind && (
        <Notice tone="warn">
          {words.outdated}{' '}
          <Button look="link" onClick={onCheck}>
            {words.again}
          </Button>
        </Notice>
      )}
      {earlier && (
        <Notice tone="warn">
          {(earlierImport ? words.importedBefore : words.sameName)(t.when(earlier.at))}{' '}
          <a href={`#/jobs/${earlier.jobId}`}>{words.seeEarlier}</a>
        </Notice>
      )}
      {corrects && (
        <Notice tone="good">
          {t.stops.corrects(corrects)} <a href={`#/jobs/${corrects}`}>{words.seeEarlier}</a>
        </Notice>
      )}
      {again && <Notice tone="warn">{words.addsAgain}</Notice>}
    </>
  );
}
