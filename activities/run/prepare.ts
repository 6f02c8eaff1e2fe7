import { chunksLeft } from '../../db/chunks/chunks.js';
import { needsStaging } from '../../db/chunks/staging.js';
import { endFrozenSessions } from '../../db/runs/fence.js';
import { getRun, type Run } from '../../db/runs/runs.js';
import { isInCrowd } from '../../db/runs/turns.js';
import type { Prepared } from '../../vocabulary/steps.js';
import { unlessDone } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { type Publish, publishProgress } from './progress.js';

/** Runs `stage` unless an earlier attempt has committed its work. */
export async function prepareRun(
  deps: Dependencies,
  runId: number,
  stage: (run: Run) => Promise<void>,
  publish?: Publish,
): Promise<Prepared> {
  const { db, settings } = deps;
  const run = await getRun(db, runId);
  await unlessDone(
    () => needsStaging(db, runId),
    async () => {
      await endFrozenSessions(db, runId, { evenCopying: true });
      await stage(run);
    },
  );
  const mostLanes = (await isInCrowd(db, run)) ? 1 : settings.IMPORT_LANES;
  const lanes = Math.max(1, Math.min(mostLanes, await chunksLeft(db, runId)));
  return { ...(await publishProgress(deps, run, publish)), lanes };
}
