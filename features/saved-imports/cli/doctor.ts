import PQueue from 'p-queue';
import { type Finding, failure, ok, unlessPostgresFails } from '../../../cli/doctor/finding.js';
import type { Services } from '../../../runtime/services.js';
import { JobError } from '../../../vocabulary/faults.js';
import { type SavedImport, watchedImports } from '../db/saved-imports.js';
import { folderOf } from '../operations/watch.js';
import { isExportName } from '../rules/names.js';

export async function examineWatchedFolders(services: Services, signal: AbortSignal): Promise<Finding[]> {
  const watched = await unlessPostgresFails(() => watchedImports(services.db));
  if (watched.length === 0) return [];
  const looks = watched.map((saved) => () => tryFolder(services, saved, signal));
  const failures = (await new PQueue({ concurrency: 8 }).addAll(looks)).flatMap((each) => each ?? []);
  return failures.length > 0 ? failures : [ok(`Every watched folder can be listed (${watched.length})`)];
}

async function tryFolder(
  { db, storage }: Services,
  saved: SavedImport,
  signal: AbortSignal,
): Promise<Finding[]> {
  try {
    const folder = await folderOf(db, saved);
    for await (const page of storage.list(folder, signal)) {
      const newest = page
        .filter(({ name }) => isExportName(name))
        .sort((a, b) => b.modifiedMs - a.modifiedMs)[0];
      if (newest) await storage.stat(`${folder}/${newest.name}`, signal);
      break;
    }
    return [];
  } catch (error) {
    if (!(error instanceof JobError)) throw error;
    // That is one file's trouble, and its job will say so.
    if (error.code === 'file_not_found') return [];
    const what = `Cannot read the watched folder of "${saved.name}" in account ${saved.accountId} (${error.code})`;
    return [failure(what, error.message)];
  }
}
