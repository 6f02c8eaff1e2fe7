import type { Dependencies } from '../../../activities/run/dependencies.js';
import { openLane } from '../../../activities/run/lane.js';
import { commitChunk } from '../../../db/chunks/chunks.js';
import type { Slice, SliceResult } from '../../../vocabulary/steps.js';
import { undoChunk } from './undo-chunk.js';
import { readUndoScope } from './undo-scope.js';

export async function undoChunks(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  const [{ db }, { runId }] = [deps, slice];
  const lane = await openLane(deps, slice);
  if (lane.done) return lane.close();

  const scope = await readUndoScope(db, lane.run);
  do
    await lane.record(
      await commitChunk(db, { runId }, (tx, chunk) => undoChunk(tx, scope, { runId, chunk })),
    );
  while (lane.goesOn);
  return lane.close();
}
