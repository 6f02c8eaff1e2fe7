import { commitChunk } from '../../db/chunks/chunks.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { openLane } from '../run/lane.js';
import { importChunk } from './import-chunk.js';
import { publishStats } from './publish-stats.js';
import { removeFromUnlisted } from './remove-from-unlisted.js';
import { loadStagedJob } from './staged-job.js';

export async function processChunks(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  const { db } = deps;
  const lane = await openLane(deps, slice, publishStats);
  if (lane.done) return lane.close();

  const job = await loadStagedJob(db, lane.run);
  do
    await lane.record(
      await commitChunk(db, { runId: slice.runId }, (tx, chunk, isLast) =>
        (isLast ? removeFromUnlisted : importChunk)(tx, job, chunk),
      ),
    );
  while (lane.goesOn);
  return lane.close();
}
