import type { RunResult } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { proxySteps } from '../../workflows/steps.js';
import type { CatchUpInput, EventRef } from './kind.js';
import './kind.js';
import type { steps } from './steps/index.js';

const { shortSteps, longSteps, webhookSteps } = proxySteps<typeof steps>();

/** Takes the account's turn, and lets the waiting rows go in whose keys now find a friend. */
export function CatchUpWorkflow(input: CatchUpInput): Promise<RunResult> {
  return conductRun({ kind: 'catch_up', id: input.catchUpId }, input, {
    load: shortSteps.loadCatchUp,
    prepare: longSteps.applyLateRows,
    finalize: shortSteps.finalizeCatchUp,
    claim: shortSteps.loadCatchUp,
  });
}

export function CaughtUpWebhookWorkflow(event: EventRef): Promise<void> {
  return webhookSteps.postCaughtUp(event);
}
