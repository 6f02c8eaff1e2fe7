import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { openScratchFile, scratchFailed } from './scratch-file.js';
import type { Storage } from './storage.js';

export interface LocalCopy {
  file: FileHandle;
  sha256: string;
  /** The copy's bytes from the start. */
  stream(): Readable;
}

/** Downloads a file for as long as `use` runs: a workbook is read out of order, and a CSV more than once. */
export async function withLocalCopy<T>(
  storage: Storage,
  source: { path: string; version?: string; signal?: AbortSignal },
  use: (copy: LocalCopy) => Promise<T>,
): Promise<T> {
  const file = await openScratchFile();
  try {
    const hash = createHash('sha256');
    for await (const bytes of await storage.read(source.path, source)) {
      hash.update(bytes);
      await file.appendFile(bytes).catch(scratchFailed);
    }
    const stream = (): Readable => Readable.from(file.createReadStream({ start: 0, autoClose: false }));
    return await use({ file, sha256: hash.digest('hex'), stream });
  } finally {
    await file.close();
  }
}
