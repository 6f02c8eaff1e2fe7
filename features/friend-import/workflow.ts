import type { FriendImportInput, RunResult } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { longSteps, shortSteps } from '../../workflows/steps.js';

/** Creates friends from a list of LINE user ids. */
export function FriendImportWorkflow(input: FriendImportInput): Promise<RunResult> {
  return conductRun({ kind: 'friend_import', id: input.lineUserImportId }, input, {
    load: shortSteps.loadFriendImport,
    prepare: longSteps.stageUserIds,
    process: longSteps.addFriends,
    finalize: shortSteps.finalizeFriendImport,
    claim: shortSteps.claimFriendImport,
  });
}
