// A job from an upload. A request that is sent twice makes one.

import { insertJob } from '../db/cms/jobs.js';
import { storeOptions } from '../db/job-notes.js';
import { lockUpload, sameJob } from '../db/upload-uses.js';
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
