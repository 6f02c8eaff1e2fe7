// A saved import's files, and their way through its queue.

import type { Sql, Transaction } from '../../../db/database.js';
import { type IdRange, newestFirst } from '../../../db/newest-first.js';
import { RETENTION_DAYS } from '../../../db/runs/retention.js';
import type { Message } from '../../../words/index.js';
import type { Hold } from '../rules/guards.js';
import type { Figures, Guard, SavedFileView } from '../schemas.js';

/**
 * arrived → queued → passed → ended
 *              ↓       ↑ released
 *             held ────┘
 * One that is released as added before is queued again, for a new check.
 * A watched file has no job until it is queued. A held file whose job is no longer pending has been dropped.
 */
type FileState = 'arrived' | 'queued' | 'held' | 'passed' | 'ended';

/** A file in a watched folder. */
export interface Arrival {
  path: string;
  /** As it was listed, with `stamp`. */
  name: string;
  stamp: string;
  version: string;
  size: number;
}

export interface Holding {
  guards: Hold[];
  /** The `saved_file` that it was compared with. */
  lastGood?: number;
  /** Why it could not be copied. A check's fault may quote cells, so it stays with its run. */
  cause?: Message;
}

export interface SavedFile {
  id: number;
  savedId: number;
  savedName: string;
  accountId: number;
  source: SavedFileView['source'];
  state: FileState;
  fileName: string;
  jobId: number | null;
  origin: Arrival | null;
  request: string | null;
  requestedBy: string | null;
  arrivedAt: Date;
  expiresAt: Date;
  checkAfter: Date;
  checkId: number | null;
  sha256: string | null;
  figures: Figures | null;
  hold: Holding | null;
  heldAt: Date | null;
  webhookUnsent: boolean;
  releasedBy: string | null;
  wentInAt: Date | null;
}

export function isHeldBy({ hold }: SavedFile, guard: Guard): boolean {
  return hold?.guards.some((each) => each.guard === guard) ?? false;
}

/** The members that are stored as they are. */
const STORED = {
  savedId: 'saved_id',
  source: 'source',
  state: 'state',
  fileName: 'file_name',
  jobId: 'job_id',
  origin: 'origin',
  request: 'request',
  requestedBy: 'requested_by',
  checkId: 'check_id',
  sha256: 'sha256',
  figures: 'figures',
  hold: 'hold',
  heldAt: 'held_at',
  webhookUnsent: 'webhook_owed',
  releasedBy: 'released_by',
  wentInAt: 'went_in_at',
} as const;

type FileValues = Partial<Pick<SavedFile, keyof typeof STORED>>;

/** Counted from its arrival, as is the life of its upload. */
export const EXPIRES_AT = `file.arrived_at + interval '${RETENTION_DAYS} days'`;

export const FILES = `
  select file.id, saved.name as "savedName", saved.account_id as "accountId", file.arrived_at as "arrivedAt",
    ${EXPIRES_AT} as "expiresAt", file.check_after as "checkAfter",
    ${Object.entries(STORED).map(([member, column]) => `file.${column} as "${member}"`)}
  from friendmap.saved_file file join friendmap.saved_import saved on saved.id = file.saved_id`;

function columnsIn(values: FileValues): string[] {
  return Object.keys(values).map((member) => STORED[member as keyof FileValues]);
}

/** Under its saved import's lock, so that ids are in the order of arrival. A job that it has already stays as it is. */
export async function addFile(tx: Transaction, values: FileValues): Promise<void> {
  const columns = columnsIn(values);
  await tx.run(
    `insert into friendmap.saved_file (${columns}) values (${columns.map((_, index) => `$${index + 1}`)})
     on conflict do nothing`,
    Object.values(values),
  );
}

/** False if the file has left the state in which it was read. */
export async function updateFile(sql: Sql, { id, state }: SavedFile, values: FileValues): Promise<boolean> {
  const sets = columnsIn(values).map((column, index) => `${column} = $${index + 3}`);
  const text = `update friendmap.saved_file set ${sets} where id = $1 and state = $2`;
  return (await sql.run(text, [id, state, ...Object.values(values)])) > 0;
}

export function findFile(sql: Sql, id: number): Promise<SavedFile | undefined> {
  return sql.first(`${FILES} where file.id = $1`, [id]);
}

/** Undefined for an ordinary job, also if it has been saved. */
export function fileOfJob(sql: Sql, jobId: number): Promise<SavedFile | undefined> {
  return sql.first(`${FILES} where file.job_id = $1 and file.source <> 'saved'`, [jobId]);
}

export function fileOfRequest(sql: Sql, savedId: number, request: string): Promise<SavedFile | undefined> {
  const text = `${FILES} where file.saved_id = $1 and file.request = $2 order by file.id desc limit 1`;
  return sql.first(text, [savedId, request]);
}

export function listFiles(sql: Sql, savedId: number, page: IdRange): Promise<SavedFile[]> {
  return newestFirst(sql, `${FILES} where file.saved_id = $1`, savedId, page, 'file.id');
}
