import { randomUUID } from 'node:crypto';
import { constants, createReadStream, createWriteStream } from 'node:fs';
import { access, mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { fileNotFound, fileReplaced, type Storage, type StoredFile } from './storage.js';

const NO_SUCH_FILE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'EACCES'];

export class FolderStorage implements Storage {
  private readonly root: string;

  constructor(folder: string) {
    this.root = resolve(folder);
  }

  async stat(path: string): Promise<StoredFile> {
    const stats = await stat(this.locate(path)).catch((error: NodeJS.ErrnoException) => {
      throw NO_SUCH_FILE.includes(error.code ?? '') ? fileNotFound() : error;
    });
    if (!stats.isFile()) throw fileNotFound();
    return { version: `${stats.size}-${stats.mtimeMs}`, size: stats.size };
  }

  async read(
    path: string,
    { version, signal }: { version?: string; signal?: AbortSignal } = {},
  ): Promise<Readable> {
    const checkVersion = async (): Promise<void> => {
      const file = await this.stat(path);
      if (version !== undefined && file.version !== version) throw fileReplaced();
    };
    async function* bytesOf(file: string): AsyncGenerator<Buffer> {
      yield* createReadStream(file, { signal });
      // Unlike an object in S3, a file can be overwritten while it is being read.
      if (version !== undefined) await checkVersion();
    }
    await checkVersion();
    return Readable.from(bytesOf(this.locate(path)), { objectMode: false });
  }

  async write(path: string, body: Readable, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    const target = this.locate(path);
    const partial = `${target}.${randomUUID()}.part`;
    await mkdir(dirname(target), { recursive: true });
    try {
      await pipeline(body, createWriteStream(partial, { flush: true }), { signal });
      await rename(partial, target);
    } finally {
      await rm(partial, { force: true });
    }
  }

  remove(path: string): Promise<void> {
    return rm(this.locate(path), { force: true });
  }

  check(): Promise<void> {
    return access(this.root, constants.R_OK | constants.W_OK);
  }

  private locate(path: string): string {
    const located = join(this.root, path);
    if (!located.startsWith(join(this.root, sep))) throw fileNotFound();
    return located;
  }
}
