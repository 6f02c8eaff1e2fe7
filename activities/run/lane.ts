import { cancellationSignal } from '@temporalio/activity';
import type { ChunkAttempt } from '../../db/chunks/chunks.js';
import { getRun, type Run } from '../../db/runs/runs.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import type { Counts } from '../../vocabulary/runs.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import { Attempt } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { countRows } from './metrics.js';
import { type Publish, publishProgress } from './progress.js';

const PUBLISH_EVERY_MS = 1000;

export async function openLane(
  deps: Dependencies,
  { runId, seconds }: Slice,
  publish?: Publish,
): Promise<Lane> {
  const lane = new Lane(deps, await getRun(deps.db, runId), Date.now() + seconds * 1000, publish);
  // Before the first chunk, because this is how a run learns that the CMS has ended its job.
  await lane.report();
  return lane;
}

/** Keeps the time and the counts for a step that commits chunk after chunk. */
class Lane {
  /** No chunk is left, or the run has closed. */
  done: boolean;
  private counts: Counts = { total: 0, processed: 0 };
  private reportedAt = 0;

  constructor(
    private readonly deps: Dependencies,
    readonly run: Run,
    private readonly until: number,
    private readonly publish?: Publish,
  ) {
    this.done = hasClosed(run);
  }

  /** Asked between chunks, so a cancel or a shutdown lets the chunk in hand finish. */
  get goesOn(): boolean {
    return (
      !this.done && Date.now() < this.until && !cancellationSignal().aborted && !this.deps.stopping.aborted
    );
  }

  async record(attempt: ChunkAttempt): Promise<void> {
    this.done = attempt === 'none_left' || attempt === 'closed';
    if (typeof attempt !== 'string') {
      countRows(this.run.kind, attempt);
      this.counts = { ...this.counts, processed: this.counts.processed + attempt.get('processed') };
    }
    if (Date.now() - this.reportedAt >= PUBLISH_EVERY_MS) await this.report();
    else Attempt.current().heartbeat(this.counts);
  }

  async close(): Promise<SliceResult> {
    await this.report();
    return { ...this.counts, done: this.done };
  }

  async report(): Promise<void> {
    this.counts = await publishProgress(this.deps, this.run, this.publish);
    this.reportedAt = Date.now();
    Attempt.current().heartbeat(this.counts);
  }
}
