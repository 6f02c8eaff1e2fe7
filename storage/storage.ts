import type { Readable } from 'node:stream';
import { JobError } from '../vocabulary/faults.js';

export interface StoredFile {
  /** Changes whenever the file is replaced. */
  version: string;
  size: number;
}

export interface Storage {
  stat(path: string, signal?: AbortSignal): Promise<StoredFile>;
  /** With a `version`, refuses a file that has been replaced since. */
  read(path: string, options?: { version?: string; signal?: AbortSignal }): Promise<Readable>;
  /** The file appears whole or not at all. */
  write(
    path: string,
    body: Readable,
    options?: { contentType?: string; signal?: AbortSignal },
  ): Promise<void>;
  remove(path: string): Promise<void>;
  /** Throws unless the bucket or folder is there. Changes nothing. */
  check(signal?: AbortSignal): Promise<void>;
}

export function fileNotFound(): JobError {
  return new JobError(
    'file_not_found',
    'The uploaded file is not in storage, or friendmap may not read it. Upload it again.',
  );
}

export function fileReplaced(): JobError {
  return new JobError(
    'file_not_found',
    'The uploaded file was replaced by another after this job began, so nothing was imported. Upload it again.',
  );
}
