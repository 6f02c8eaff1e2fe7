// Giving a saved import a file. From the commit on, nothing depends on the caller.
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import type { RunClient } from '../../../client/run-client.js';
import type { Account } from '../../../db/cms/accounts.js';
import { findJob, insertJob, isUnfinished } from '../../../db/cms/jobs.js';
import type { Transaction } from '../../../db/database.js';
import { storeOptions } from '../../../db/job-notes.js';
import type { Upload } from '../../../db/uploads.js';
import { requireAccount } from '../../../operations/jobs.js';
import { withinTime } from '../../../operations/queued.js';
import { removeUpload, storeUpload } from '../../../operations/uploads.js';
import { log } from '../../../runtime/log.js';
import type { Services } from '../../../runtime/services.js';
import { wakeSignal } from '../../../vocabulary/signals.js';
import type { Language } from '../../../words/index.js';
import { addFile, fileOfRequest, listFiles, type SavedFile } from '../db/files.js';
import { lockSavedImport, type SavedImport } from '../db/saved-imports.js';
import { noSuchSavedImport } from './save.js';

interface Sender {
  by?: string;
  language?: Language;
}

interface Sent {
  jobId: number;
  created: boolean;
}

/** What a call is known by, and whether an earlier one that was known by the same was this very call. */
interface Identity {
  request: string;
  isRepeatOf(tx: Transaction, earlier: SavedFile): Promise<boolean>;
}

/** Has the saved import's workflow look for work. If Temporal is away, the next sweep does so. */
export async function wakeSavedImport(client: RunClient, savedId: number): Promise<void> {
  await withinTime(client, () =>
    client.temporal.workflow.signalWithStart('SavedImportWorkflow', {
      args: [{ savedId }],
      taskQueue: client.taskQueue,
      workflowId: `saved-import-${savedId}`,
      staticSummary: `Saved import ${savedId}: checks its files, and imports or holds them`,
      signal: wakeSignal,
      signalArgs: [],
    }),
  ).catch((err) =>
    log.warn({ err, savedId }, 'Temporal did not answer. The file is kept, and upkeep takes it up'),
  );
}

/** Its spec is not checked here: one that no longer fits the account must hold the file, for all to see. */
export async function insertSavedJob(
  tx: Transaction,
  account: Account,
  { spec: { uniqueKey, mappings, options } }: SavedImport,
  { fileName, path: filePath }: Pick<Upload, 'fileName' | 'path'>,
  language = options.language,
): Promise<number> {
  const { id } = await insertJob(tx, account, { fileName, filePath, uniqueKey, mappings });
  await storeOptions(tx, id, { ...options, language });
  return id;
}

/** The same upload again gives the same job. */
export function sendUpload(
  services: Services,
  saved: SavedImport,
  upload: Upload,
  sender: Sender,
): Promise<Sent> {
  return enqueue(services, saved, upload, sender, { request: upload.id, isRepeatOf: async () => true });
}

/** The same bytes give the same job under the same `key` or, without one, while they are the newest and under way. */
export async function sendBytes(
  services: Services,
  saved: SavedImport,
  { fileName, body, key }: { fileName: string; body: AsyncIterable<Buffer>; key?: string },
  sender: Sender,
): Promise<Sent> {
  const hash = createHash('sha256').update(JSON.stringify(key ?? null));
  async function* hashed(): AsyncGenerator<Buffer> {
    for await (const bytes of body) {
      hash.update(bytes);
      yield bytes;
    }
  }
  async function isRepeatOf(tx: Transaction, { id, state, jobId }: SavedFile): Promise<boolean> {
    if (key !== undefined) return true;
    const [newest] = await listFiles(tx, saved.id, { limit: 1 });
    const job = await findJob(tx, jobId ?? 0);
    return newest?.id === id && state !== 'held' && job !== undefined && isUnfinished(job);
  }
  const account = await requireAccount(services.db, saved.accountId);
  const upload = await storeUpload(
    services,
    account,
    fileName,
    Readable.from(hashed(), { objectMode: false }),
  );
  const sent = await enqueue(services, saved, upload, sender, { request: hash.digest('hex'), isRepeatOf });
  if (!sent.created) await removeUpload(services, upload);
  return sent;
}

async function enqueue(
  { db, client }: Services,
  { id: savedId, accountId, name }: SavedImport,
  upload: Upload,
  { by, language }: Sender,
  { request, isRepeatOf }: Identity,
): Promise<Sent> {
  const account = await requireAccount(db, accountId);
  const sent = await db.transaction(async (tx): Promise<Sent> => {
    const saved = await lockSavedImport(tx, savedId);
    if (!saved) throw noSuchSavedImport(name);
    const earlier = await fileOfRequest(tx, savedId, request);
    if (earlier?.jobId && (await isRepeatOf(tx, earlier))) return { jobId: earlier.jobId, created: false };
    const jobId = await insertSavedJob(tx, account, saved, upload, language);
    const { fileName } = upload;
    await addFile(tx, {
      savedId,
      source: 'upload',
      state: 'queued',
      fileName,
      jobId,
      request,
      requestedBy: by,
    });
    return { jobId, created: true };
  });
  await wakeSavedImport(client, savedId);
  return sent;
}
