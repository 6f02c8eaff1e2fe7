import { randomUUID } from 'node:crypto';
import { constants, createReadStream, type Stats } from 'node:fs';
import { access, lstat, mkdir, open, readdir, realpath, rename, stat, unlink } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { JobError } from '../vocabulary/faults.js';
import { fromServer } from '../vocabulary/servers.js';
import { OWN_FOLDERS } from './paths.js';
import { folderRefusal } from './refusals.js';
import type { ListedFile, Storage, StoredFile } from './storage.js';

const NO_SUCH_FILE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];

/** A file is written under its name with this ending, and renamed once it is whole. */
const PARTIAL = /\.[0-9a-f-]{36}\.part$/;
/** Far longer than any writer waits for its next bytes. */
const ABANDONED_MS = 3_600_000;

/** A file that has not changed for this long is taken to be whole. */
const QUIET_MS = 30_000;
/** robocopy dates a file to the first days of 1980, in its own time zone, until it has written all of it. */
const HALF_WRITTEN = { from: Date.UTC(1979, 11, 31), to: Date.UTC(1980, 0, 3) };
const FILES_IN_A_PAGE = 500;

function storedFile({ size, mtimeMs }: Stats): StoredFile {
  return { version: `${size}-${mtimeMs}`, size };
}

/** The name comes as bytes, so that a file whose name is not UTF-8 is at least seen. */
async function listedFile(folder: string, name: Buffer): Promise<ListedFile[]> {
  const stats = await lstat(Buffer.concat([Buffer.from(folder + sep), name])).catch(unlessAbsent);
  if (!stats?.isFile()) return [];
  // A sender can set mtime as it likes, but every write also sets ctime.
  const quietMs = Date.now() - stats.ctimeMs;
  const isMarked = stats.mtimeMs >= HALF_WRITTEN.from && stats.mtimeMs < HALF_WRITTEN.to;
  const state = { whole: !isMarked && quietMs > QUIET_MS, brokenOff: isMarked && quietMs > ABANDONED_MS };
  return [{ ...storedFile(stats), name: name.toString(), modifiedMs: stats.mtimeMs, ...state }];
}

function fail(error: NodeJS.ErrnoException): never {
  throw folderRefusal(error) ?? fromServer('storage', error);
}

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  return NO_SUCH_FILE.includes(error.code ?? '') ? undefined : fail(error);
}

async function partialsIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(unlessAbsent)) ?? [];
  return names.filter((name) => PARTIAL.test(name));
}

async function removePartialsOf(file: string): Promise<void> {
  for (const name of await partialsIn(dirname(file))) {
    if (name.replace(PARTIAL, '') === basename(file))
      await unlink(join(dirname(file), name)).catch(unlessAbsent);
  }
}

export class FolderStorage implements Storage {
  private readonly root: string;

  constructor(folder: string) {
    this.root = resolve(folder);
  }

  async stat(path: string): Promise<StoredFile> {
    const stats = await stat(this.locate(path)).catch(unlessAbsent);
    if (stats?.isFile()) return storedFile(stats);
    await this.requireRoot();
    throw new JobError('file_not_found');
  }

  async read(
    path: string,
    { version, signal }: { version?: string; signal?: AbortSignal } = {},
  ): Promise<Readable> {
    const checkVersion = async (): Promise<void> => {
      const file = await this.stat(path);
      if (version !== undefined && file.version !== version) throw new JobError('file_not_found.replaced');
    };
    async function* bytesOf(file: string): AsyncGenerator<Buffer> {
      try {
        yield* createReadStream(file, { signal });
      } catch (error) {
        fail(error as Error);
      }
      // Unlike an object in S3, a file can be overwritten while it is being read.
      if (version !== undefined) await checkVersion();
    }
    await checkVersion();
    await access(this.locate(path), constants.R_OK).catch(fail);
    return Readable.from(bytesOf(this.locate(path)), { objectMode: false });
  }

  async write(path: string, body: Readable, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    const target = this.locate(path);
    const partial = `${target}.${randomUUID()}.part`;
    async function save(source: AsyncIterable<Buffer>): Promise<void> {
      await mkdir(dirname(target), { recursive: true }).catch(fail);
      const file = await open(partial, 'wx').catch(fail);
      try {
        for await (const bytes of source) await file.appendFile(bytes).catch(fail);
        await file.sync().catch(fail);
        await rename(partial, target).catch(fail);
      } finally {
        await file.close().catch(fail);
        await unlink(partial).catch(unlessAbsent);
      }
    }
    let saved: Promise<void> | undefined;
    // The pipeline ends as soon as the body fails, before the partial file is gone.
    await pipeline(body, (source) => (saved = save(source)), { signal }).finally(() =>
      saved?.catch(() => {}),
    );
    await removePartialsOf(target);
  }

  async remove(path: string): Promise<void> {
    // A folder that is not mounted would pass for one whose files are gone.
    await this.requireRoot();
    await unlink(this.locate(path)).catch(unlessAbsent);
    await removePartialsOf(this.locate(path));
  }

  async *list(folder: string, signal?: AbortSignal): AsyncGenerator<ListedFile[]> {
    await this.requireRoot();
    const real = await realpath(this.locate(folder)).catch(unlessAbsent);
    if (real === undefined) return;
    if (real !== join(await realpath(this.root).catch(fail), folder))
      throw new JobError('storage_denied.link');
    const names = await readdir(real, 'buffer').catch(fail);
    for (let start = 0; start < names.length; start += FILES_IN_A_PAGE) {
      signal?.throwIfAborted();
      const page = names.slice(start, start + FILES_IN_A_PAGE);
      yield (await Promise.all(page.map((name) => listedFile(real, name)))).flat();
    }
  }

  async makeFolder(folder: string): Promise<void> {
    // Where friendmap may only read, the folder is for the sender to make.
    await mkdir(this.locate(folder), { recursive: true }).catch(
      (error) => folderRefusal(error) ?? fail(error),
    );
  }

  async check(): Promise<void> {
    await this.requireRoot();
    await access(this.root, constants.R_OK | constants.W_OK).catch(fail);
  }

  async clearLeftovers(): Promise<void> {
    const accounts = join(this.root, 'private');
    const failures: unknown[] = [];
    for (const hash of (await readdir(accounts).catch(unlessAbsent)) ?? []) {
      for (const own of Object.values(OWN_FOLDERS))
        await removeAbandoned(join(accounts, hash, own)).catch((error) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  private async requireRoot(): Promise<void> {
    const stats = await stat(this.root).catch(unlessAbsent);
    if (!stats?.isDirectory()) throw new JobError('storage_not_found.folder');
  }

  private locate(path: string): string {
    const located = join(this.root, path);
    if (!located.startsWith(join(this.root, sep))) throw new JobError('file_not_found');
    return located;
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await partialsIn(folder)) {
    const stats = await stat(join(folder, name)).catch(unlessAbsent);
    if (stats && stats.mtimeMs < Date.now() - ABANDONED_MS)
      await unlink(join(folder, name)).catch(unlessAbsent);
  }
}
