import { type ImportMappingInput, importSubject, type RunResult } from '../vocabulary/runs.js';
import { conductRun } from './conductor.js';
import { longSteps, shortSteps } from './steps.js';

/** Writes a file's columns onto the friends that its rows match or, as a dry run, says what it would write. */
export function ImportMappingWorkflow(input: ImportMappingInput): Promise<RunResult> {
  return conductRun(importSubject(input), input, {
    load: shortSteps.loadJob,
    prepare: longSteps.buildLookup,
    process: longSteps.processChunks,
    report: shortSteps.uploadErrorLog,
    finalize: shortSteps.finalizeJob,
    claim: shortSteps.claimJob,
  });
}
