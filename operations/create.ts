// Jobs and friend imports from an upload. A request that is sent twice makes one.

import { insertJob } from '../db/cms/jobs.js';
import { storeOptions } from '../db/job-notes.js';
import { lockUpload, sameFriendImport, sameJob } from '../db/upload-uses.js';
import { insertFriendImport } from '../features/friend-import/db/friend-imports.js';
import type { Services } from '../runtime/services.js';
import type { Spec } from '../vocabulary/spec.js';
import { requireAccount } from './jobs.js';
import { planFor } from './plan.js';
import { requireUpload } from './uploads.js';

export async function createJob(
  services: Services,
  accountId: number,
  { uploadId, ...spec }: Spec & { uploadId: string },
): Promise<{ id: number; created: boolean }> {
  const { db } = services;
  const { uniqueKey, mappings, options = {} } = spec;
  const upload = await requireUpload(db, accountId, uploadId);
  const account = await requireAccount(db, accountId);
  await planFor(services, accountId, uniqueKey, mappings);

  return db.transaction(async (tx) => {
    await lockUpload(tx, upload);
    const same = await sameJob(tx, upload, spec);
    if (same) return { id: same.id, created: false };
    const { fileName, path: filePath } = upload;
    const { id } = await insertJob(tx, account, { fileName, filePath, uniqueKey, mappings });
    await storeOptions(tx, id, options);
    return { id, created: true };
  });
}

export async function createFriendImport(
  { db }: Services,
  accountId: number,
  { uploadId, title }: { uploadId: string; title?: string },
): Promise<number> {
  const upload = await requireUpload(db, accountId, uploadId);
  const account = await requireAccount(db, accountId);
  const row = { title: title ?? upload.fileName, fileName: upload.fileName, filePath: upload.path };
  return db.transaction(async (tx) => {
    await lockUpload(tx, upload);
    return ((await sameFriendImport(tx, upload)) ?? (await insertFriendImport(tx, account, row))).id;
  });
}
