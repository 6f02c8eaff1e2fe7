import { finalizeUndo } from './finalize-undo.js';
import { listChanges } from './list-changes.js';
import { loadUndo } from './load-undo.js';
import { undoChunks } from './undo-chunks.js';

export const steps = {
  loading: { loadUndo },
  long: { listChanges, undoChunks },
  short: { finalizeUndo },
};
