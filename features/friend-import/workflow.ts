import type { RunResult } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { proxySteps } from '../../workflows/steps.js';
import type { FriendImportInput } from './kind.js';

import './kind.js';
import type { steps } from './steps/index.js';

const { shortSteps, longSteps } = proxySteps<typeof steps>();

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
