// No delayed error log is stored while an account's logs are being rewritten, as the rewrite would miss it.

import type { Database, Sql, Transaction } from '../database.js';
import { holdingUpChecks } from './turns.js';

const LOCK = `hashtext('friendmap.logs'), hashtext($1::text)`;

/** For a run that holds up checks. No other log is begun until it has closed. */
export async function waitForLogsBeingStored(sql: Sql, accountId: number): Promise<void> {
  await sql.run(`select pg_advisory_xact_lock(${LOCK})`, [accountId]);
}

/** `db` is asked beside `tx`, whose snapshot may be older than its lock. */
export async function mayStoreLog(db: Database, tx: Transaction, accountId: number): Promise<boolean> {
  const isFree = await tx.exists(`select where pg_try_advisory_xact_lock_shared(${LOCK})`, [accountId]);
  return isFree && (await holdingUpChecks(db, accountId)).length === 0;
}
