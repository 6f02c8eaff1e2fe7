import type { FileHandle } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { openArchive } from '../files/archive.js';
import { readRange } from '../files/bytes.js';
import { isGzip, isZip } from '../files/format.js';
import { PREVIEW_BYTES } from '../files/limits.js';
import { openScratchFile, scratchFailed } from './scratch-file.js';
import type { Storage } from './storage.js';

interface Copy {
  file: Promise<FileHandle>;
  /** Its readers, and the cache while that holds it. */
  holders: number;
}

/** Keeps the uploads last looked at on local disk, so that trying another sheet or encoding downloads nothing. */
export class PreviewCopies {
  /** An upload never changes, so its path is enough. */
  private readonly copies = new LRUCache<string, Copy>({
    max: 4,
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    memoMethod: (path) => ({ file: this.download(path), holders: 1 }),
    dispose: release,
  });

  constructor(private readonly storage: Storage) {}

  async use<T>(path: string, read: (file: FileHandle) => Promise<T>): Promise<T> {
    const copy = this.copies.memo(path);
    copy.holders++;
    try {
      const file = await copy.file.catch((error) => {
        this.copies.delete(path);
        throw error;
      });
      return await read(file);
    } finally {
      release(copy);
    }
  }

  close(): void {
    this.copies.clear();
  }

  private async download(path: string): Promise<FileHandle> {
    const stored = await copyStart(() => this.storage.read(path));
    const unpacked = await openArchive(stored)
      .then((archive) => archive && copyStart(async () => archive.bytes))
      .catch(async (error) => {
        await stored.close();
        throw error;
      });
    if (unpacked) await stored.close();
    return unpacked ?? stored;
  }
}

/** Only a CSV is cut short: a zip's index is at its end, and a gzip may hold a workbook. */
async function copyStart(read: () => Promise<AsyncIterable<Buffer>>): Promise<FileHandle> {
  const file = await openScratchFile();
  try {
    let size = 0;
    let whole = false;
    for await (const bytes of await read()) {
      await file.appendFile(bytes).catch(scratchFailed);
      size += bytes.length;
      if (size <= PREVIEW_BYTES || whole) continue;
      const head = await readRange(file, 0, 4);
      whole = isZip(head) || isGzip(head);
      if (!whole) break;
    }
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

function release(copy: Copy): void {
  if (--copy.holders === 0) copy.file.then((file) => file.close()).catch(() => {});
}
