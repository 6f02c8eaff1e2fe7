import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { longTaskQueue } from '../../vocabulary/runs.js';
import { wakeSignal } from '../../vocabulary/signals.js';
import { proxySteps } from '../../workflows/steps.js';
import type { steps } from './steps/index.js';
import type { FileRef, FileStep, NextStep, SavedRef } from './steps/refs.js';

const { shortSteps, longSteps, webhookSteps } = proxySteps<typeof steps>();

const STEPS: Record<FileStep, (file: FileRef) => Promise<void>> = {
  copyFile: (file) =>
    longSteps.copyFile.executeWithOptions({ taskQueue: longTaskQueue(workflowInfo().taskQueue) }, [file]),
  checkFile: shortSteps.checkFile,
  judgeFile: shortSteps.judgeFile,
  importFile: shortSteps.importFile,
  settleFile: shortSteps.settleFile,
};

const SHORTEST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/**
 * Takes a saved import's files through their check, guards and import, one after another, and ends when none is left.
 * It keeps nothing: each step is read from Postgres, so a new workflow goes on where a lost one stopped.
 */
export async function SavedImportWorkflow(saved: SavedRef): Promise<void> {
  let woken = false;
  setHandler(wakeSignal, () => {
    woken = true;
  });
  let done: NextStep | undefined;
  let doneAt = Date.now();

  while (!workflowInfo().continueAsNewSuggested) {
    woken = false;
    const next = await shortSteps.findNextStep(saved);
    if (!next) {
      if (woken) continue;
      return;
    }
    const isRepeat = next.step === done?.step && next.fileId === done.fileId;
    // A run that has taken long is looked at less often. So is a step that changed nothing.
    if (next.step === 'wait' || isRepeat) {
      await condition(() => woken, Math.min(LONGEST_WAIT_MS, SHORTEST_WAIT_MS + (Date.now() - doneAt) / 5));
    }
    if (next.step === 'wait') continue;
    await STEPS[next.step]({ fileId: next.fileId });
    if (!isRepeat) [done, doneAt] = [next, Date.now()];
  }
  return continueAsNew<typeof SavedImportWorkflow>(saved);
}

export function HeldWebhookWorkflow(file: FileRef): Promise<void> {
  return webhookSteps.postHeldWebhook(file);
}
