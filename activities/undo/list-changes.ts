import { cancellationSignal } from '@temporalio/activity';
import { saveStaging, whileStaging } from '../../db/runs/staging.js';
import { countFriendsToUndo, stageUndoChunks } from '../../db/runs/undo-chunks.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { prepareRun } from '../run/prepare.js';
import { readUndoScope } from './undo-scope.js';

export function listChanges(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) =>
    whileStaging(deps.db, runId, cancellationSignal(), async (tx) => {
      const { undone } = await readUndoScope(tx, run);
      await saveStaging(tx, runId, { total: await countFriendsToUndo(tx, undone) });
      await stageUndoChunks(tx, runId, undone);
    }),
  );
}
