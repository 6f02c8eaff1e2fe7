import { type KindOfRun, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { RunInput } from '../../vocabulary/runs.js';
import type { FileOptions } from '../../vocabulary/spec.js';

export interface UndoInput extends RunInput {
  importMappingJobId: number;
  force?: boolean;
  options?: Pick<FileOptions, 'language'>;
}

declare module '../../vocabulary/run-kinds.js' {
  interface RunKinds {
    undo: KindOfRun;
  }
}

RUN_KINDS.undo = {
  title: 'Undo of job',
  workflowType: 'UndoImportWorkflow',
  workflowId: (id) => `import-mapping-${id}-undo`,
  input: (id) => ({ importMappingJobId: id }),
  ofJob: true,
  runsWhile: null,
  setsStatus: false,
  writes: true,
  wroteCounters: ['restored'],
  event: 'import_mapping.undone',
};
