import { commitChunk } from '../../db/runs/chunks.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { getStaging } from '../../db/runs/staging.js';
import { createRowChecker } from '../../rules/row-check.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { type NextChunk, workThroughChunks } from '../run/slice.js';
import { importChunk } from './import-chunk.js';
import { publishStats } from './publish-stats.js';

export function processChunks(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  const { db } = deps;
  async function setUp(run: Run): Promise<NextChunk> {
    const { layout, findings } = (await getStaging(db, run.id)) ?? {};
    if (!layout || !findings) throw new TypeError(`Run ${run.id} is not staged`);
    const plan = planOf(run);
    const job = {
      run,
      mappings: plan.mappings,
      header: layout.header,
      checker: createRowChecker(plan, layout, findings),
    };
    return () => commitChunk(db, { runId: run.id }, (tx, chunk) => importChunk(tx, job, chunk));
  }
  return workThroughChunks(deps, slice, setUp, publishStats);
}
