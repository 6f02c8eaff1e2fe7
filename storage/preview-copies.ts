import type { FileHandle } from 'node:fs/promises';
import { readRange } from '../files/bytes.js';
import { openScratchFile } from './scratch-file.js';
import type { Storage } from './storage.js';

/** As much of a CSV as a preview looks at. A workbook's index is at its end, so that is copied whole. */
export const PREVIEW_BYTES = 64 * 1024 ** 2;
const KEEP_MS = 5 * 60_000;
const IDLE_COPIES = 4;

interface Copy {
  file: Promise<FileHandle>;
  users: number;
  expiry?: NodeJS.Timeout;
}

/** Keeps the uploads last looked at on local disk, so that trying another sheet or encoding downloads nothing. */
export class PreviewCopies {
  /** The least recently used first. An upload never changes, so its path is enough. */
  private readonly copies = new Map<string, Copy>();

  constructor(private readonly storage: Storage) {}

  async use<T>(path: string, read: (file: FileHandle) => Promise<T>): Promise<T> {
    const copy = this.copies.get(path) ?? { file: this.download(path), users: 0 };
    this.copies.delete(path);
    this.copies.set(path, copy);
    clearTimeout(copy.expiry);
    copy.users++;
    const file = await copy.file.catch((error) => {
      this.copies.delete(path);
      throw error;
    });
    try {
      return await read(file);
    } finally {
      if (--copy.users === 0) copy.expiry = setTimeout(() => this.drop(path, copy), KEEP_MS).unref();
      for (const idle of this.idle().slice(0, -IDLE_COPIES)) this.drop(...idle);
    }
  }

  close(): void {
    for (const idle of this.idle()) this.drop(...idle);
  }

  private idle(): [string, Copy][] {
    return [...this.copies].filter(([, copy]) => copy.users === 0);
  }

  private drop(path: string, copy: Copy): void {
    clearTimeout(copy.expiry);
    this.copies.delete(path);
    copy.file.then((file) => file.close()).catch(() => {});
  }

  private async download(path: string): Promise<FileHandle> {
    const file = await openScratchFile();
    try {
      let size = 0;
      let whole = false;
      for await (const bytes of await this.storage.read(path)) {
        await file.appendFile(bytes);
        size += bytes.length;
        if (size <= PREVIEW_BYTES || whole) continue;
        whole = (await readRange(file, 0, 2)).toString() === 'PK';
        if (!whole) break;
      }
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }
}
