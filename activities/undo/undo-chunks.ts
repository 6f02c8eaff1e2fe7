import { commitChunk } from '../../db/runs/chunks.js';
import type { Run } from '../../db/runs/runs.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { type NextChunk, workThroughChunks } from '../run/slice.js';
import { undoChunk } from './undo-chunk.js';
import { readUndoScope } from './undo-scope.js';

export function undoChunks(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  async function setUp(run: Run): Promise<NextChunk> {
    const [runId, scope] = [run.id, await readUndoScope(deps.db, run)];
    return () => commitChunk(deps.db, { runId }, (tx, chunk) => undoChunk(tx, scope, { runId, chunk }));
  }
  return workThroughChunks(deps, slice, setUp);
}
