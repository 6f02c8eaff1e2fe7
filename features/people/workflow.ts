import type { RunResult } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { proxySteps } from '../../workflows/steps.js';
import type { ForgettingInput } from './kind.js';
import './kind.js';
import type { steps } from './steps/index.js';

const { shortSteps, longSteps } = proxySteps<typeof steps>();

/** Removes one person from all that friendmap keeps, while no other run of the account is at work. */
export function ForgettingWorkflow(input: ForgettingInput): Promise<RunResult> {
  return conductRun({ kind: 'forgetting', id: input.forgettingId }, input, {
    load: shortSteps.loadForgetting,
    prepare: longSteps.erasePerson,
    process: longSteps.listWhatIsLeft,
    finalize: shortSteps.finalizeForgetting,
    claim: shortSteps.loadForgetting,
  });
}
