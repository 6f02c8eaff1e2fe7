import type { Sql } from '../../db/database.js';
import { latestRun } from '../../db/runs/runs.js';
import { lockUpload } from '../../db/upload-uses.js';
import { type Control, steer } from '../../operations/control.js';
import { requireAccount } from '../../operations/jobs.js';
import { glanceAtQueue, isWorkerSeen } from '../../operations/queued.js';
import { unheardControl } from '../../operations/unheard.js';
import { requireUpload } from '../../operations/uploads.js';
import { activityOf, type RunFacts } from '../../operations/views.js';
import type { Services } from '../../runtime/services.js';
import { WrongCall } from '../../vocabulary/faults.js';
import type { RunKind } from '../../vocabulary/run-kinds.js';
import { type Language, message } from '../../words/index.js';
import {
  type FriendImport,
  findFriendImport,
  insertFriendImport,
  sameFriendImport,
} from './db/friend-imports.js';
import type { FriendImportDetails } from './schemas.js';

export async function requireFriendImport(
  sql: Sql,
  importId: number,
  accountId?: number,
): Promise<FriendImport> {
  const found = await findFriendImport(sql, importId);
  if (!found || (accountId !== undefined && found.accountId !== accountId)) {
    throw new WrongCall('job_not_found.friend_import', { job: importId });
  }
  return found;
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

export async function controlFriendImport(
  services: Services,
  { id }: FriendImport,
  control: Control,
): Promise<void> {
  if (await steer(services, { kind: 'friend_import', id }, control)) return;
  throw new WrongCall('not_running.friend_import', { job: id, control });
}

export type FriendImportView = Omit<FriendImport, 'filePath'> & RunFacts & { language: Language };

export async function viewFriendImport(
  sql: Sql,
  { filePath: _, ...row }: FriendImport,
  queued?: RunKind,
): Promise<FriendImportView> {
  const run = await latestRun(sql, { kind: 'friend_import', id: row.id });
  const progress = await activityOf(sql, row.id, ['friend_import'], queued);
  return {
    ...row,
    progress,
    language: run?.options.language ?? 'en',
    by: run?.requestedBy ?? null,
    fault: run?.error?.fault ?? (run?.cancelled ? message('cancelled.friend_import') : null),
  };
}

export async function friendImportSummary(
  { db, client }: Services,
  row: FriendImport,
): Promise<FriendImportView> {
  const { started } = await glanceAtQueue(client, row, row.status === 'new' ? ['friend_import'] : []);
  return viewFriendImport(db, row, started);
}

export async function friendImportDetails(
  services: Services,
  row: FriendImport,
): Promise<FriendImportDetails> {
  const view = await friendImportSummary(services, row);
  const { client } = services;
  return {
    ...view,
    workerSeen: view.progress && (await isWorkerSeen(client)),
    asked: view.progress && (await unheardControl(client, { kind: 'friend_import', id: row.id })),
  };
}
