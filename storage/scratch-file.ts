import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scratchRefusal } from './refusals.js';

/** Rethrows an error of a scratch file, as a JobError if TMPDIR is full or unusable. */
export function scratchFailed(error: NodeJS.ErrnoException): never {
  throw scratchRefusal(error) ?? error;
}

/** A private file without a name, so that customers' data goes with the process, however that ends. */
export async function openScratchFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `friendmap-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600).catch(scratchFailed);
  await unlink(path);
  return file;
}
