// A saved import's folder: beginning to watch it, and looking into it.

import { getAccount } from '../../../db/cms/accounts.js';
import type { Sql } from '../../../db/database.js';
import { cleanFileName } from '../../../operations/uploads.js';
import type { Services } from '../../../runtime/services.js';
import type { ListedFile } from '../../../storage/storage.js';
import { type Arrival, addFile } from '../db/files.js';
import { beginWatch, lockSavedImport, type SavedImport } from '../db/saved-imports.js';
import { markSeen, unseenAmong } from '../db/seen.js';
import { isExportName, watchedFolder } from '../rules/names.js';
import { hashPassedOver } from './passed-over.js';

const TIME_TO_HASH_MS = 10_000;

type Stores = Pick<Services, 'db' | 'storage'>;
type Found = Arrival & ListedFile;

export async function folderOf(sql: Sql, { accountId, name }: SavedImport): Promise<string> {
  return watchedFolder((await getAccount(sql, accountId)).hash, name);
}

async function* unseenFiles(
  { db, storage }: Stores,
  saved: SavedImport,
  signal?: AbortSignal,
): AsyncGenerator<Found[]> {
  const folder = await folderOf(db, saved);
  for await (const page of storage.list(folder, signal)) {
    const files = page
      .filter(({ name }) => isExportName(name))
      // With the time, since a bucket gives a file that is overwritten with the same bytes the same version.
      .map((file) => ({
        ...file,
        path: `${folder}/${file.name}`,
        stamp: `${file.version} ${file.modifiedMs}`,
      }));
    if (files.length > 0) yield await unseenAmong(db, saved.id, files);
  }
}

/** Files that are in the folder already are passed over, and counted. Watching again changes nothing. */
export async function startWatching(
  stores: Stores,
  saved: SavedImport,
  by: string | undefined,
): Promise<number> {
  if (saved.watchedSince) return 0;
  const present: Found[] = [];
  for await (const files of unseenFiles(stores, saved)) present.push(...files);
  const folder = await folderOf(stores.db, saved);
  await stores.storage.makeFolder?.(folder);
  const passedOver = await stores.db.transaction(async (tx) => {
    if ((await lockSavedImport(tx, saved.id))?.watchedSince !== null) return 0;
    await beginWatch(tx, saved.id, by);
    return markSeen(tx, saved.id, present, { passedOver: true });
  });
  await hashPassedOver(stores, saved.id, folder, AbortSignal.timeout(TIME_TO_HASH_MS));
  return passedOver;
}

/** Puts the folder's new and overwritten files in line, and counts them and those that will never be whole. */
export async function takeArrivals(
  stores: Stores,
  saved: SavedImport,
  signal: AbortSignal,
): Promise<{ arrived: number; brokenOff: number }> {
  const unseen: Found[] = [];
  for await (const files of unseenFiles(stores, saved, signal)) unseen.push(...files);
  return {
    arrived: await putInLine(
      stores,
      saved,
      unseen.filter(({ whole }) => whole),
    ),
    brokenOff: unseen.filter(({ brokenOff }) => brokenOff).length,
  };
}

/** Oldest first. */
async function putInLine(stores: Stores, saved: SavedImport, arrivals: Found[]): Promise<number> {
  if (arrivals.length === 0) return 0;
  arrivals.sort(
    (a, b) => a.modifiedMs - b.modifiedMs || a.name.localeCompare(b.name, 'en', { numeric: true }),
  );

  return stores.db.transaction(async (tx) => {
    const { id: savedId, watchedSince } = (await lockSavedImport(tx, saved.id)) ?? {};
    if (!savedId || !watchedSince) return 0;
    let taken = 0;
    for (const { path, name, stamp, version, size } of arrivals) {
      if ((await markSeen(tx, savedId, [{ name, stamp }])) === 0) continue;
      const file = { fileName: cleanFileName(name), origin: { path, name, stamp, version, size } };
      await addFile(tx, { ...file, savedId, source: 'folder', state: 'arrived' });
      taken++;
    }
    return taken;
  });
}
