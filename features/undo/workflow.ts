import type { RunResult } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { proxySteps } from '../../workflows/steps.js';
import type { UndoInput } from './kind.js';

import './kind.js';
import type { steps } from './steps/index.js';

const { shortSteps, longSteps } = proxySteps<typeof steps>();

/** Puts back each value that a job changed and that nobody has changed since. */
export function UndoImportWorkflow(input: UndoInput): Promise<RunResult> {
  return conductRun({ kind: 'undo', id: input.importMappingJobId }, input, {
    load: shortSteps.loadUndo,
    prepare: longSteps.listChanges,
    process: longSteps.undoChunks,
    finalize: shortSteps.finalizeUndo,
    claim: shortSteps.loadUndo,
  });
}
