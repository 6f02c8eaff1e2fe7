export interface SavedRef {
  savedId: number;
}

/** A file of a saved import. */
export interface FileRef {
  fileId: number;
}

export type FileStep = 'copyFile' | 'checkFile' | 'judgeFile' | 'importFile' | 'settleFile';

/** `wait` is for a check or an import that is under way. */
export interface NextStep extends FileRef {
  step: FileStep | 'wait';
}
