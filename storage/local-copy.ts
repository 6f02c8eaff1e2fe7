import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { openArchive } from '../files/archive.js';
import { readBytes } from '../files/bytes.js';
import { openScratchFile, scratchFailed } from './scratch-file.js';
import type { Storage } from './storage.js';

interface Copy {
  file: FileHandle;
  sha256: string;
}

/** Of an archive, `file` and `sha256` are those of the file in it, so packing a file again does not make it new. */
export interface LocalCopy extends Copy {
  /** The names of the files in a zip. */
  zipped: string[];
  /** The bytes as they are in storage. */
  stream(): Readable;
}

/** Downloads a file for as long as `use` runs: a workbook is read out of order, and a CSV more than once. */
export async function withLocalCopy<T>(
  storage: Storage,
  source: { path: string; version?: string; signal?: AbortSignal },
  use: (copy: LocalCopy) => Promise<T>,
): Promise<T> {
  const { path, signal } = source;
  async function* download(): AsyncGenerator<Buffer> {
    yield* await storage.read(path, source);
  }
  return withCopy(download(), signal, async (stored) => {
    const stream = (): Readable => Readable.from(readBytes(stored.file));
    const archive = await openArchive(stored.file, signal);
    if (!archive) return use({ ...stored, zipped: [], stream });
    return withCopy(archive.bytes, signal, (copy) => use({ ...copy, zipped: archive.names, stream }));
  });
}

/** Gives `use` the file that an archive holds, or else the file itself. */
export async function withUnpacked<T>(file: FileHandle, use: (file: FileHandle) => Promise<T>): Promise<T> {
  const archive = await openArchive(file);
  return archive ? withCopy(archive.bytes, undefined, (copy) => use(copy.file)) : use(file);
}

async function withCopy<T>(
  source: AsyncIterable<Buffer>,
  signal: AbortSignal | undefined,
  use: (copy: Copy) => Promise<T>,
): Promise<T> {
  const file = await openScratchFile();
  try {
    const hash = createHash('sha256');
    for await (const bytes of source) {
      signal?.throwIfAborted();
      hash.update(bytes);
      await file.appendFile(bytes).catch(scratchFailed);
    }
    return await use({ file, sha256: hash.digest('hex') });
  } finally {
    await file.close();
  }
}
