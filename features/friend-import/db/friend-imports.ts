import type { Account } from '../../../db/cms/accounts.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { Search } from '../../../db/newest-first.js';
import { type IdRange, newestFound } from '../../../db/newest-first.js';
import type { Upload } from '../../../db/uploads.js';
import type { FriendSummary } from '../rules/details.js';

export type FriendImportStatus = 'new' | 'processing' | 'completed' | 'failed';

export interface FriendImport {
  id: number;
  accountId: number;
  title: string;
  fileName: string;
  filePath: string;
  archivePath: string | null;
  status: FriendImportStatus;
  total: number;
  processed: number;
  stats: Partial<FriendSummary> | null;
  note: string | null;
  createdAt: Date;
}

const COLUMNS = `id, line_oa_id as "accountId", title, file_name as "fileName", file_path as "filePath",
  archive_path as "archivePath", status, total_records as total, total_processed as processed,
  summary_stats as stats, note, created_at as "createdAt"`;

export function findFriendImport(sql: Sql, importId: number): Promise<FriendImport | undefined> {
  return sql.first(`select ${COLUMNS} from ${sql.cms('line_user_import')} where id = $1::bigint`, [importId]);
}

export function lockFriendImport(tx: Transaction, importId: number): Promise<FriendImport | undefined> {
  const text = `select ${COLUMNS} from ${tx.cms('line_user_import')} where id = $1::bigint for no key update`;
  return tx.first(text, [importId]);
}

export function listFriendImports(
  sql: Sql,
  accountId: number,
  page: IdRange & Search,
): Promise<FriendImport[]> {
  const text = `select ${COLUMNS} from ${sql.cms('line_user_import')} where line_oa_id = $1::bigint`;
  return newestFound(sql, text, accountId, page);
}

export function insertFriendImport(
  sql: Sql,
  account: Account,
  { title, fileName, filePath }: Pick<FriendImport, 'title' | 'fileName' | 'filePath'>,
): Promise<FriendImport> {
  return sql.one(
    `insert into ${sql.cms('line_user_import')} (line_oa_id, organization_id, title, file_name, file_path, status)
     values ($1, $2, $3, $4, $5, 'new') returning ${COLUMNS}`,
    [account.id, account.organizationId, title, fileName, filePath],
  );
}

export async function countAttempt(sql: Sql, importId: number): Promise<void> {
  await sql.run(
    `update ${sql.cms('line_user_import')}
     set status = 'processing', process_attempt = process_attempt + 1, updated_at = now()
     where id = $1::bigint and status in ('new', 'processing')`,
    [importId],
  );
}

export async function setArchivePath(sql: Sql, importId: number, path: string): Promise<void> {
  const text = `update ${sql.cms('line_user_import')} set archive_path = $2 where id = $1::bigint`;
  await sql.run(text, [importId, path]);
}

/** False if the CMS has ended or deleted the import meanwhile, in which case the row is left as the CMS wrote it. */
export async function setFriendImportState(
  sql: Sql,
  importId: number,
  state: { status: FriendImportStatus; summary: FriendSummary; processed: number; note?: string },
): Promise<boolean> {
  const written = await sql.run(
    `update ${sql.cms('line_user_import')}
     set status = $2, summary_stats = $3, total_records = $4, total_processed = $5, note = $6,
       updated_at = now()
     where id = $1::bigint and status in ('new', 'processing')`,
    [importId, state.status, state.summary, state.summary.total, state.processed, state.note],
  );
  return written > 0;
}

export function sameFriendImport(sql: Sql, { accountId, path }: Upload): Promise<{ id: number } | undefined> {
  return sql.first(
    `select id from ${sql.cms('line_user_import')}
     where line_oa_id = $1::bigint and file_path = $2 and status <> 'failed'`,
    [accountId, path],
  );
}

export async function replaceNote(sql: Sql, importId: number, note: string): Promise<void> {
  const text = `update ${sql.cms('line_user_import')} set note = $2 where id = $1::bigint and note is not null`;
  await sql.run(text, [importId, note]);
}

/** The name of an upload may name a customer, so it goes with the upload. A title of the user's own stays. */
export async function dropFileName(
  sql: Sql,
  { accountId, path }: Pick<Upload, 'accountId' | 'path'>,
): Promise<void> {
  // Without the friend import, the role may have no right on its table.
  const text = `select from friendmap.run where account_id = $1 and file_path = $2 and kind = 'friend_import'`;
  if (!(await sql.exists(text, [accountId, path]))) return;
  await sql.run(
    `update ${sql.cms('line_user_import')}
     set file_name = 'list-' || id, title = case when title = file_name then 'list-' || id else title end
     where line_oa_id = $1::bigint and file_path = $2`,
    [accountId, path],
  );
}

export async function archivesOf(sql: Sql, importIds: number[]): Promise<string[]> {
  const text = `select archive_path as path from ${sql.cms('line_user_import')}
                where id = any($1::bigint[]) and archive_path is not null order by id`;
  return (await sql.rows<{ path: string }>(text, [importIds])).map(({ path }) => path);
}

/** Of all accounts, for the doctor: those that have said `new` for a day, and have no run under way. */
export async function longUnstarted(sql: Sql): Promise<number[]> {
  const rows = await sql.rows<{ id: number }>(
    `select id from ${sql.cms('line_user_import')} import
     where status = 'new' and updated_at < now() - interval '1 day' and not exists (
       select from friendmap.run where kind = 'friend_import' and job_id = import.id and state <> 'finished')
     order by id`,
  );
  return rows.map(({ id }) => id);
}
