import type { RunResult, UndoInput } from '../vocabulary/runs.js';
import { conductRun } from './run.js';
import { shortSteps } from './steps.js';

/** Puts back each value that a job changed and that nobody has changed since. */
export function UndoImportWorkflow(input: UndoInput): Promise<RunResult> {
  return conductRun({ kind: 'undo', id: input.importMappingJobId }, input, {
    load: shortSteps.loadUndo,
    prepare: shortSteps.listChanges,
    process: shortSteps.undoChunks,
    finalize: shortSteps.finalizeUndo,
    claim: shortSteps.loadUndo,
  });
}
