import { addFriends } from '../features/friend-import/steps/add-friends.js';
import { claimFriendImport, loadFriendImport } from '../features/friend-import/steps/load-friend-import.js';
import { stageUserIds } from '../features/friend-import/steps/stage-user-ids.js';
import { finalizeFriendImport } from '../features/friend-import/steps/summary.js';
import { copyFile } from '../features/saved-imports/steps/copy-file.js';
import { postHeldWebhook } from '../features/saved-imports/steps/hold.js';
import { judgeFile } from '../features/saved-imports/steps/judge-file.js';
import { checkFile, findNextStep, importFile, settleFile } from '../features/saved-imports/steps/steps.js';
import { sweepSavedImports } from '../features/saved-imports/steps/sweep.js';
import { finalizeUndo } from '../features/undo/steps/finalize-undo.js';
import { listChanges } from '../features/undo/steps/list-changes.js';
import { loadUndo } from '../features/undo/steps/load-undo.js';
import { undoChunks } from '../features/undo/steps/undo-chunks.js';
import type { FileRef, RunRef } from '../vocabulary/steps.js';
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
import { purgeExpired } from './upkeep/purge-expired.js';
import { restartOrphans } from './upkeep/restart-orphans.js';
import { sendLostWebhooks } from './upkeep/send-lost-webhooks.js';
import { storeDelayedLogs } from './upkeep/store-delayed-logs.js';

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
  storeDelayedLogs,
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
