import { cancellationSignal } from '@temporalio/activity';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { prepareRun } from '../../../activities/run/prepare.js';
import { saveStaging, whileStaging } from '../../../db/chunks/staging.js';
import type { Prepared, RunRef } from '../../../vocabulary/steps.js';
import { countFriendsToUndo, stageUndoChunks } from '../db/undo-chunks.js';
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
