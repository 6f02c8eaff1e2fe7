// The files that lay in a folder when watching began. Their bytes are noted, so that a copy of one is not taken for new.

import { MAX_FILE_BYTES } from '../../../files/limits.js';
import type { Services } from '../../../runtime/services.js';
import { withLocalCopy } from '../../../storage/local-copy.js';
import { isStorageRefusal, type Storage } from '../../../storage/storage.js';
import { JobError } from '../../../vocabulary/faults.js';
import { noteBytes, unreadFiles } from '../db/seen.js';

/** Reads until `signal` ends its time, and leaves the rest to the next look into the folder. */
export async function hashPassedOver(
  { db, storage }: Pick<Services, 'db' | 'storage'>,
  savedId: number,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  for (const file of await unreadFiles(db, savedId)) {
    const version = file.stamp.slice(0, file.stamp.lastIndexOf(' '));
    try {
      await noteBytes(db, savedId, file, await hashOf(storage, `${folder}/${file.name}`, version, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!isStorageRefusal(error)) throw error;
    }
  }
}

/** Null for a file that is gone, or that no import could read. */
async function hashOf(
  storage: Storage,
  path: string,
  version: string,
  signal: AbortSignal,
): Promise<string | null> {
  try {
    if ((await storage.stat(path, signal)).size > MAX_FILE_BYTES) return null;
    return await withLocalCopy(storage, { path, version, signal }, async ({ sha256 }) => sha256);
  } catch (error) {
    if (error instanceof JobError && !isStorageRefusal(error)) return null;
    throw error;
  }
}
