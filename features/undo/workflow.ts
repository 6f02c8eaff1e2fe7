import type { RunResult, UndoInput } from '../../vocabulary/runs.js';
import { conductRun } from '../../workflows/conductor.js';
import { longSteps, shortSteps } from '../../workflows/steps.js';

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
