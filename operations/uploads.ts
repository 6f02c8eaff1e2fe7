import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import type { Account } from '../db/cms/accounts.js';
import type { Sql } from '../db/database.js';
import { deleteUpload, findUpload, insertUpload, type Upload } from '../db/uploads.js';
import { cleanText } from '../rules/text.js';
import type { Services } from '../runtime/services.js';
import { uploadPath } from '../storage/paths.js';
import { WrongCall } from '../vocabulary/faults.js';

/** Another account's upload is no upload. */
export async function requireUpload(sql: Sql, accountId: number, id: string): Promise<Upload> {
  const upload = await findUpload(sql, accountId, id);
  if (!upload) throw new WrongCall('upload_not_found');
  return upload;
}

/** Stores a file under a path of friendmap's choosing. If `body` fails, nothing stays behind. */
export async function storeUpload(
  { db, storage }: Pick<Services, 'db' | 'storage'>,
  account: Account,
  fileName: string,
  body: Readable,
): Promise<Upload> {
  const id = randomUUID();
  const upload = {
    id,
    accountId: account.id,
    fileName: cleanText(fileName),
    path: uploadPath(account.hash, id, fileName),
  };
  // The row comes first, so that the purge finds the file even if this process dies.
  await insertUpload(db, upload);
  try {
    await storage.write(upload.path, body);
  } catch (error) {
    await deleteUpload(db, id);
    throw error;
  }
  return upload;
}

/** The row goes last, so that the purge finds a file that could not be removed. */
export async function removeUpload(
  { db, storage }: Pick<Services, 'db' | 'storage'>,
  upload: Upload,
): Promise<void> {
  await storage.remove(upload.path);
  await deleteUpload(db, upload.id);
}

export function cleanFileName(name: string): string {
  return cleanText(name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').slice(0, 255)) || 'upload.csv';
}
