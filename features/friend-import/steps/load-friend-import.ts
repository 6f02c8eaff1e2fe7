import { activityInfo } from '@temporalio/activity';
import { claimRun } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { pinFile } from '../../../activities/run/pin-file.js';
import { betweenChunks } from '../../../db/runs/fence.js';
import { getRun, takeUp } from '../../../db/runs/runs.js';
import { parseInput } from '../../../vocabulary/input.js';
import type { Claim } from '../../../vocabulary/steps.js';
import { countAttempt, lockFriendImport } from '../db/friend-imports.js';
import type { FriendImportInput } from '../kind.js';
import { friendImportInput } from '../schemas.js';

export async function loadFriendImport(deps: Dependencies, input: FriendImportInput): Promise<Claim> {
  const { db } = deps;
  const claim = await claimFriendImport(deps, input);
  if (claim.found !== 'run') return claim;

  const run = await getRun(db, claim.runId);
  // Only continue-as-new carries progress over, and that is the same attempt.
  if (!input.resume?.progress) {
    const workflowRun = activityInfo().workflowExecution?.runId ?? '';
    await betweenChunks(db, run.id, async (tx) => {
      if (await takeUp(tx, run.id, workflowRun)) await countAttempt(tx, run.jobId);
    });
  }
  await pinFile(deps, run);
  return claim;
}

export function claimFriendImport(deps: Dependencies, input: FriendImportInput): Promise<Claim> {
  const parsed = parseInput(friendImportInput, input, 'message');
  const { lineUserImportId: id, options } = parsed;
  const subject = { kind: 'friend_import', id } as const;
  return claimRun(deps, subject, parsed, {
    lock: (tx) => lockFriendImport(tx, id),
    begin: (_, { filePath }) => ({ filePath, options }),
  });
}
