import { cancellationSignal } from '@temporalio/activity';
import type { Run } from '../../db/runs/runs.js';
import { log } from '../../runtime/log.js';

/** Counts the runs for which `tend` gives true. One that fails is logged, and comes again in the next upkeep. */
export async function eachRun<R extends Pick<Run, 'kind' | 'jobId'>>(
  runs: R[],
  tend: (run: R) => Promise<boolean>,
): Promise<number> {
  let tended = 0;
  for (const run of runs) {
    cancellationSignal().throwIfAborted();
    try {
      if (await tend(run)) tended++;
    } catch (err) {
      log.warn({ err, kind: run.kind, job: run.jobId }, 'Upkeep passed over a run');
    }
  }
  return tended;
}
