import type { FileRef, RunRef } from '../vocabulary/steps.js';
import { addFriends } from './friends/add-friends.js';
import { claimFriendImport, loadFriendImport } from './friends/load-friend-import.js';
import { stageUserIds } from './friends/stage-user-ids.js';
import { finalizeFriendImport } from './friends/summary.js';
import { buildLookup } from './mapping/build-lookup.js';
import { finalizeJob } from './mapping/finalize-job.js';
import { claimJob, loadJob } from './mapping/load-job.js';
import { processChunks } from './mapping/process-chunks.js';
import { uploadErrorLog } from './mapping/upload-error-log.js';
import { postWebhook } from './post-webhook.js';
import { checkTurn, recordPause } from './run/control.js';
import type { Dependencies } from './run/dependencies.js';
import { WEBHOOKS } from './run/slots.js';
import { asActivity, type Step } from './run/step.js';
import { copyFile } from './saved/copy-file.js';
import { postHeldWebhook } from './saved/hold.js';
import { judgeFile } from './saved/judge-file.js';
import { checkFile, findNextStep, importFile, settleFile } from './saved/steps.js';
import { sweepSavedImports } from './saved/sweep.js';
import { finalizeUndo } from './undo/finalize-undo.js';
import { listChanges } from './undo/list-changes.js';
import { loadUndo } from './undo/load-undo.js';
import { undoChunks } from './undo/undo-chunks.js';
import { purgeExpired } from './upkeep/purge-expired.js';
import { restartOrphans } from './upkeep/restart-orphans.js';
import { sendLostWebhooks } from './upkeep/send-lost-webhooks.js';
import { storeOwedLogs } from './upkeep/store-owed-logs.js';

const loadingSteps = { loadJob, loadUndo, loadFriendImport };

const longSteps = { buildLookup, processChunks, listChanges, undoChunks, stageUserIds, addFriends };

const otherSteps = {
  claimJob,
  uploadErrorLog,
  finalizeJob,
  finalizeUndo,
  claimFriendImport,
  finalizeFriendImport,
  checkTurn,
  recordPause,
  postWebhook: (deps: Dependencies, about: RunRef | FileRef) =>
    deps.slots.within(WEBHOOKS, () =>
      'runId' in about ? postWebhook(deps, about) : postHeldWebhook(deps, about),
    ),

  findNextStep,
  copyFile,
  checkFile,
  judgeFile,
  importFile,
  settleFile,

  restartOrphans,
  sendLostWebhooks,
  storeOwedLogs,
  purgeExpired,
  sweepSavedImports,
};

const steps = { ...loadingSteps, ...longSteps, ...otherSteps };

type WithoutDependencies<S> = S extends (deps: Dependencies, ...args: infer Args) => infer Output
  ? (...args: Args) => Output
  : never;

export type Activities = { [Name in keyof typeof steps]: WithoutDependencies<(typeof steps)[Name]> };

/** Every task queue serves them all: a workflow of 0.1.0 has its long steps on the main one. */
export function createActivities(deps: Dependencies): Record<string, ReturnType<typeof asActivity>> {
  return Object.fromEntries(
    Object.entries<Step>(steps).map(([name, step]) => [
      name,
      asActivity(deps, step, { endsRun: !(name in otherSteps), long: name in longSteps }),
    ]),
  );
}
