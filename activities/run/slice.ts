import { cancellationSignal } from '@temporalio/activity';
import type { ChunkAttempt } from '../../db/runs/chunks.js';
import { getRun, type Run } from '../../db/runs/runs.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from './dependencies.js';
import { endingOnFault } from './faults.js';
import { countRows } from './metrics.js';
import { type Publish, publishProgress } from './progress.js';
import { heartbeatProgress } from './step.js';

const PUBLISH_EVERY_MS = 1000;

export type NextChunk = () => Promise<ChunkAttempt>;

/** Commits chunk after chunk for the slice's seconds. A cancel or a shutdown lets the chunk in hand finish. */
export function workThroughChunks(
  deps: Dependencies,
  { runId, seconds }: Slice,
  setUp: (run: Run) => Promise<NextChunk>,
  publish?: Publish,
): Promise<SliceResult> {
  const until = Date.now() + seconds * 1000;
  const goOn = (): boolean => Date.now() < until && !cancellationSignal().aborted && !deps.stopping.aborted;

  return endingOnFault(deps, runId, async () => {
    const run = await getRun(deps.db, runId);
    // Before the first chunk, because this is how a run learns that the CMS has ended its job.
    let counts = await publishProgress(deps, run, publish);
    if (run.state !== 'open') return { ...counts, done: true };

    heartbeatProgress(counts);
    const nextChunk = await setUp(run);
    let publishedAt = Date.now();
    let done = false;
    do {
      const attempt = await nextChunk();
      done = attempt === 'none_left' || attempt === 'closed';
      if (typeof attempt !== 'string') {
        countRows(run.kind, attempt);
        counts = { ...counts, processed: counts.processed + attempt.get('processed') };
      }
      if (Date.now() - publishedAt >= PUBLISH_EVERY_MS) {
        counts = await publishProgress(deps, run, publish);
        publishedAt = Date.now();
      }
      heartbeatProgress(counts);
    } while (!done && goOn());
    return { ...(await publishProgress(deps, run, publish)), done };
  });
}
