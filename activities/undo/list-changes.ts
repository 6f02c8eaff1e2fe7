import { cancellationSignal } from '@temporalio/activity';
import { changeSetsIntoChunks, friendsChanged } from '../../db/runs/change-sets.js';
import { undoneRunId } from '../../db/runs/runs.js';
import { saveStaging, whileStaging } from '../../db/runs/staging.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { prepareRun } from '../run/prepare.js';

export function listChanges(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) =>
    whileStaging(deps.db, cancellationSignal(), async (tx) => {
      await saveStaging(tx, runId, { total: await friendsChanged(tx, undoneRunId(run)) });
      await changeSetsIntoChunks(tx, undoneRunId(run), runId);
    }),
  );
}
