import { cancellationSignal } from '@temporalio/activity';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { sharesOf } from '../../../activities/run/slots.js';
import { type Account, findAccount } from '../../../db/cms/accounts.js';
import type { Upload } from '../../../db/uploads.js';
import { MAX_FILE_BYTES, tooManyBytes } from '../../../files/limits.js';
import { removeUpload, storeUpload } from '../../../operations/uploads.js';
import { JobError } from '../../../vocabulary/faults.js';
import { message } from '../../../words/index.js';
import { type Arrival, findFile, type SavedFile, updateFile } from '../db/files.js';
import { lockSavedImport } from '../db/saved-imports.js';
import { dropArrival } from '../db/seen.js';
import { insertSavedJob } from '../operations/send.js';
import { announceHeld, holdFile } from './hold.js';
import type { FileRef } from './refs.js';

const GONE = ['file_not_found', 'file_not_found.replaced'];

/** Gives a watched file its job, which reads a copy: a held file must outlast the next night's. */
export async function copyFile(deps: Dependencies, { fileId }: FileRef): Promise<void> {
  const { db, slots } = deps;
  const file = await findFile(db, fileId);
  if (file?.state !== 'arrived' || !file.origin) return;
  const { origin, fileName } = file;
  const account = await findAccount(db, file.accountId);
  if (!account) return dropArrival(db, fileId);

  const copy = await slots
    .within(sharesOf({ kind: 'dry_run', accountId: account.id }), () =>
      storeCopy(deps, account, file, origin),
    )
    .catch((error) => (error instanceof JobError ? error : Promise.reject(error)));
  const refusal = copy instanceof JobError ? copy : undefined;
  const upload = copy instanceof JobError ? undefined : copy;
  if (refusal && GONE.includes(refusal.fault.code)) return dropArrival(db, fileId);

  const isOurs = await db.transaction(async (tx) => {
    const saved = await lockSavedImport(tx, file.savedId);
    if (!saved || (await findFile(tx, fileId))?.state !== 'arrived') return false;
    const jobId = await insertSavedJob(tx, account, saved, upload ?? { fileName, path: origin.path });
    await updateFile(tx, file, { jobId, origin: null, state: upload ? 'queued' : 'arrived' });
    if (refusal) {
      const guards = [{ guard: 'unreadable', fault: message('held.unreadable') } as const];
      await holdFile(deps, tx, { ...file, jobId }, { guards, cause: refusal.fault });
    }
    return true;
  });
  if (upload && !isOurs) await removeUpload(deps, upload);
  if (refusal) await announceHeld(deps, fileId);
}

async function storeCopy(
  deps: Dependencies,
  account: Account,
  { fileName }: SavedFile,
  { path, version, size }: Arrival,
): Promise<Upload> {
  if (size > MAX_FILE_BYTES) throw tooManyBytes();
  const body = await deps.storage.read(path, { version, signal: cancellationSignal() }).catch((error) => {
    const isMisnamed = error.code === 'file_not_found' && path.includes('\ufffd');
    throw isMisnamed ? new JobError('file_not_found.misnamed') : error;
  });
  return storeUpload(deps, account, fileName, body).finally(() => body.destroy());
}
