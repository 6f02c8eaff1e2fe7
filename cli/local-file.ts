import { type FileHandle, open } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Account } from '../db/cms/accounts.js';
import type { Upload } from '../db/uploads.js';
import { MAX_FILE_BYTES, tooManyBytes } from '../files/limits.js';
import { storeUpload } from '../operations/uploads.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';

export interface LocalFile {
  file: FileHandle;
  upload(services: Services, account: Account): Promise<Upload>;
}

export async function withLocalFile<T>(path: string, use: (local: LocalFile) => Promise<T>): Promise<T> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new WrongCall('file_not_found.local', { path, cause: error.code });
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new WrongCall('file_not_found.not_a_file', { path });
    if (stats.size > MAX_FILE_BYTES) throw tooManyBytes();
    return await use({
      file,
      upload: (services, account) =>
        storeUpload(services, account, basename(path), file.createReadStream({ start: 0 })),
    });
  } finally {
    await file.close();
  }
}
