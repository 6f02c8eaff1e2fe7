import type { Readable } from 'node:stream';
import { JobError } from '../vocabulary/faults.js';

export interface StoredFile {
  /** Changes whenever the file is replaced. */
  version: string;
  size: number;
}

export interface ListedFile extends StoredFile {
  name: string;
  modifiedMs: number;
  /** False while someone may still be writing it. */
  whole: boolean;
  /** Its sender has marked it as half written, and has not come back to it. */
  brokenOff?: boolean;
}

/** A missing file and a refusal are thrown as a JobError. Any other error is an outage. */
export interface Storage {
  stat(path: string, signal?: AbortSignal): Promise<StoredFile>;
  /** With a `version`, refuses a file that has been replaced since. */
  read(path: string, options?: { version?: string; signal?: AbortSignal }): Promise<Readable>;
  /** The file appears whole or not at all. An error of `body` comes back as it is. */
  write(
    path: string,
    body: Readable,
    options?: { contentType?: string; signal?: AbortSignal },
  ): Promise<void>;
  /** A file that is not there counts as removed. */
  remove(path: string, signal?: AbortSignal): Promise<void>;
  /** The files directly in a folder, in pages and in no order. It follows no link. A missing folder is empty. */
  list(folder: string, signal?: AbortSignal): AsyncIterable<ListedFile[]>;
  /** For others to put files in. A bucket needs none. */
  makeFolder?(folder: string): Promise<void>;
  /** Throws unless the bucket or folder is there. Changes nothing. */
  check(signal?: AbortSignal): Promise<void>;
  /** Deletes what killed processes left half written. A bucket leaves that to its lifecycle rule. */
  clearLeftovers?(): Promise<void>;
}

/** The storage answers, and says no until an administrator changes something. */
export function isStorageRefusal(error: unknown): error is JobError {
  return error instanceof JobError && error.code.startsWith('storage_');
}
