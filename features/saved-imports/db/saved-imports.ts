import type { Sql, Transaction } from '../../../db/database.js';
import type { Spec } from '../../../vocabulary/spec.js';
import type { Message } from '../../../words/index.js';
import { GUARDS, type Guard } from '../schemas.js';

export interface SavedImport {
  id: number;
  accountId: number;
  name: string;
  spec: Required<Spec>;
  without: Guard[];
  fromJob: number;
  savedBy: string | null;
  savedAt: Date;
  watchedSince: Date | null;
  watchedBy: string | null;
  lookedAt: Date | null;
  folderFault: Message | null;
}

const COLUMNS = `id, account_id as "accountId", name, spec, guards_off as without, from_job as "fromJob",
  saved_by as "savedBy", saved_at as "savedAt", watched_since as "watchedSince", watched_by as "watchedBy",
  looked_at as "lookedAt", folder_fault as "folderFault"`;
const SELECT = `select ${COLUMNS} from friendmap.saved_import`;

function inOrder(guards: Guard[]): Guard[] {
  return GUARDS.filter((guard) => guards.includes(guard));
}

export function findSavedImport(sql: Sql, accountId: number, name: string): Promise<SavedImport | undefined> {
  return sql.first(`${SELECT} where account_id = $1 and lower(name) = lower($2)`, [accountId, name]);
}

/** Whoever adds, judges or releases one of its files holds this lock, and takes it before a job's. */
export function lockSavedImport(tx: Transaction, id: number): Promise<SavedImport | undefined> {
  return tx.first(`${SELECT} where id = $1 for no key update`, [id]);
}

/** Without an account, those of all. */
export function listSavedImports(sql: Sql, accountId?: number): Promise<SavedImport[]> {
  return sql.rows(`${SELECT} where $1::bigint is null or account_id = $1 order by name`, [accountId]);
}

/** Those that have waited longest for a look come first. */
export function watchedImports(sql: Sql): Promise<SavedImport[]> {
  return sql.rows(`${SELECT} where watched_since is not null order by looked_at nulls first`);
}

/** One of the same name keeps its files, its watch and its spelling. */
export function upsertSavedImport(
  tx: Transaction,
  saved: Pick<SavedImport, 'accountId' | 'name' | 'spec' | 'without' | 'fromJob'> & { by?: string },
): Promise<SavedImport> {
  return tx.one(
    `insert into friendmap.saved_import (account_id, name, spec, guards_off, from_job, saved_by)
     values ($1, $2, $3, $4, $5, $6)
     on conflict (account_id, lower(name))
       do update set spec = $3, guards_off = $4, from_job = $5, saved_by = $6, saved_at = now()
     returning ${COLUMNS}`,
    [saved.accountId, saved.name, saved.spec, inOrder(saved.without), saved.fromJob, saved.by],
  );
}

export async function replaceSavedSpec(
  tx: Transaction,
  id: number,
  spec: SavedImport['spec'],
): Promise<void> {
  await tx.run('update friendmap.saved_import set spec = $2 where id = $1', [id, spec]);
}

export async function setGuardsOff(sql: Sql, id: number, without: Guard[]): Promise<void> {
  await sql.run('update friendmap.saved_import set guards_off = $2 where id = $1', [id, inOrder(without)]);
}

export async function deleteSavedImport(tx: Transaction, id: number): Promise<void> {
  await tx.run('delete from friendmap.saved_import where id = $1', [id]);
}

export async function beginWatch(tx: Transaction, id: number, by: string | undefined): Promise<void> {
  await tx.run(
    `update friendmap.saved_import set watched_since = now(), watched_by = $2, looked_at = now(), folder_fault = null
     where id = $1`,
    [id, by],
  );
}

export async function endWatch(sql: Sql, id: number): Promise<void> {
  await sql.run('update friendmap.saved_import set watched_since = null where id = $1', [id]);
}

export async function noteLook(sql: Sql, id: number, fault: Message | null): Promise<void> {
  const text = 'update friendmap.saved_import set looked_at = now(), folder_fault = $2 where id = $1';
  await sql.run(text, [id, fault]);
}
