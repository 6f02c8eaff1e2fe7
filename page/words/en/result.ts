import { some } from '../shapes.js';

export const result = {
  titles: {
    success: 'Import complete',
    partial: 'Import complete, with some rows skipped',
    corrected: 'Import complete, and corrected since',
    failed: 'Nothing was imported',
    cancelled: 'Cancelled before anything was imported',
    stopped: 'The import stopped early',
    halfUndone: 'Import only partly undone',
    undone: 'Import undone',
  },
  cancelled: 'Cancelled. What was done until then stays.',
  beforeUndo: 'Before the undo',
  corrected: (when: string) => `The corrected rows were imported on ${when}.`,
  correctTitle: 'Corrected the rows?',
  correctText:
    'Upload the skipped rows, or the whole file. It gets the same columns and answers as this import, and nothing is added twice.',
  correctChoose: 'Upload the corrected file',
  correctOriginal:
    'This import combined each friend’s rows. Correct the rows in the original file, and upload the whole file here. Nothing is counted twice.',
  changes: 'What this import changed',
  changesText: 'Each friend’s old and new values, in a file that opens in Excel.',
  downloadChanges: 'Download all changes',
  changesFile: 'changes',
  another: 'Import another file',
  undo: 'Undo this import',
  undoRest: 'Undo the rest',
  undoUntil: (when: string) => `It can be undone until ${when}.`,
  noUndo: 'It can no longer be undone: old values are kept for 30 days, and only for imports that ran here.',
  undoTitle: 'Undo this import?',
  undoText: 'Each value that it changed goes back to what it was. Values edited since then stay as they are.',
  undoYes: 'Yes, undo',
  undoNo: 'Keep the import',
  forceTitle: 'A later import used the same fields',
  forceText:
    'It may have confirmed some of these values, and they would be put back too. It is safer to undo the later import first.',
  forceYes: 'Undo anyway',
  restored: (count: number) => `${some(count, 'value')} put back.`,
  kept: (count: number) => `${some(count, 'value')} kept, having changed since.`,
  undoStopped: 'Some of its values are still there.',
};
