// No error log is stored while an account's logs are being rewritten, as the rewrite would miss it.
import type { Transaction } from '../database.js';

const LOCK = `hashtext('friendmap.forgetting'), hashtext($1::text)`;

export async function lockLogs(tx: Transaction, accountId: number): Promise<void> {
  await tx.run(`select pg_advisory_xact_lock(${LOCK})`, [accountId]);
}

/** False while the logs are locked. Otherwise nobody locks them before the transaction ends. */
export function mayStoreLog(tx: Transaction, accountId: number): Promise<boolean> {
  return tx.exists(`select where pg_try_advisory_xact_lock_shared(${LOCK})`, [accountId]);
}
