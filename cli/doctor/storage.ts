import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { asWrongSetting } from '../../runtime/refusals.js';
import type { Services } from '../../runtime/services.js';
import { OWN_FOLDERS } from '../../storage/paths.js';
import { openScratchFile } from '../../storage/scratch-file.js';
import type { Storage } from '../../storage/storage.js';
import { JobError } from '../../vocabulary/faults.js';
import { type Finding, failure, ok } from './finding.js';

/** It stands where an account's hash does, so the documented rights cover it. */
const HOME = 'private/friendmap-doctor';
/** Not the archives' folder: friendmap may not delete there. */
const FOLDERS = [OWN_FOLDERS.logs, OWN_FOLDERS.uploads].map((folder) => `${HOME}/${folder}`);

export async function examineStorage(
  { storage, settings }: Services,
  signal: AbortSignal,
): Promise<Finding[]> {
  const findings = await attempt('open the storage', () => storage.check(signal));
  // A folder that the doctor's user left behind could be closed to the worker's.
  const root = settings.STORAGE_DIR;
  const made = root
    ? [...FOLDERS, HOME, 'private'].map((each) => join(root, each)).filter((each) => !existsSync(each))
    : [];
  try {
    findings.push(...(await Promise.all(FOLDERS.map((folder) => tryFolder(storage, folder, signal)))).flat());
  } finally {
    for (const folder of made) await rmdir(folder).catch(() => {});
  }
  findings.push(...(await attempt('use TMPDIR', async () => (await openScratchFile()).close())));
  return findings.length > 0 ? findings : [ok('A file was written, read and deleted')];
}

async function tryFolder(storage: Storage, folder: string, signal: AbortSignal): Promise<Finding[]> {
  const content = randomUUID();
  const path = `${folder}/${content}.csv`;
  const write = (): Promise<void> => storage.write(path, Readable.from(Buffer.from(content)), { signal });
  const unwritten = await attempt(`write in ${folder}`, write);
  if (unwritten.length > 0) return unwritten;
  const unread = await attempt(`read in ${folder}`, async () => {
    if ((await text(await storage.read(path, { signal }))) !== content)
      throw new JobError('file_not_found.replaced');
  });
  return [...unread, ...(await attempt(`delete ${path}`, () => storage.remove(path, signal)))];
}

/** Gives the refusal, if any. A wrong setting or an outage would spoil every attempt, and is thrown. */
async function attempt(what: string, work: () => Promise<void>): Promise<Finding[]> {
  try {
    await work();
    return [];
  } catch (error) {
    if (!(error instanceof JobError) || asWrongSetting(error)) throw error;
    return [failure(`Cannot ${what} (${error.code})`, error.message)];
  }
}
