import { cancellationSignal } from '@temporalio/activity';
import { getStaging } from '../../db/chunks/staging.js';
import { findAccount } from '../../db/cms/accounts.js';
import type { Transaction } from '../../db/database.js';
import { skippedRows } from '../../db/reports/skipped.js';
import { mayStoreLog } from '../../db/runs/log-lock.js';
import { getRun } from '../../db/runs/runs.js';
import { writeLog } from '../../files/error-log/write.js';
import { errorLogPath } from '../../storage/paths.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Dependencies } from '../run/dependencies.js';
import { Outage } from '../run/outage.js';

/** Streams a closed run's skipped rows to storage, and gives the path. */
export function writeErrorLog({ db, storage }: Dependencies, runId: number): Promise<string | undefined> {
  const signal = cancellationSignal();

  async function upload(tx: Transaction): Promise<string | undefined> {
    const run = await getRun(tx, runId);
    // Otherwise its rows are gone, and a late attempt would replace the log with an empty one.
    if (run.state !== 'closed' && !run.errorLogFault) return undefined;
    if (run.state === 'finished' && !(await mayStoreLog(db, tx, run.accountId))) throw new Outage('busy');
    const account = await findAccount(tx, run.accountId);
    const header = (await getStaging(tx, runId))?.layout?.header;
    if (!account || !header) return undefined;

    const path = errorLogPath(account.hash, run.jobId, { dryRun: RUN_KINDS[run.kind].log === 'dry-run' });
    const body = writeLog({ header, batches: skippedRows(tx, runId) }, run.options.language);
    await storage.write(path, body, { contentType: 'text/csv; charset=utf-8', signal });
    return path;
  }

  // The transaction holds no lock, and waits on storage between its reads.
  const settings = { idle_in_transaction_session_timeout: '5min', statement_timeout: '0', work_mem: '128MB' };
  return db.transaction(upload, { snapshot: true, settings, signal });
}
