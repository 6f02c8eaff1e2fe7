import { Readable } from 'node:stream';
import { cancellationSignal } from '@temporalio/activity';
import { findAccount } from '../../db/cms/accounts.js';
import type { Transaction } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, setErrorLogPath } from '../../db/runs/runs.js';
import { skippedLines } from '../../db/runs/skipped.js';
import { getStaging } from '../../db/runs/staging.js';
import { readTally } from '../../db/runs/tally.js';
import { errorLogHeader } from '../../files/error-log/write.js';
import { skippedRows } from '../../rules/stats.js';
import { errorLogPath } from '../../storage/paths.js';
import type { Closing } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';

/** Closes the run, so that no straggler adds a row, and streams the skipped rows to storage. */
export async function uploadErrorLog(
  { db, storage }: Dependencies,
  { runId, cancelled }: Closing,
): Promise<void> {
  await closeRun(db, runId, { cancelled });
  const signal = cancellationSignal();

  async function upload(tx: Transaction): Promise<string | undefined> {
    const run = await getRun(tx, runId);
    // Once the run has finished its rows are gone, and a late attempt would replace the log with an empty one.
    if (run.state !== 'closed' || skippedRows(await readTally(tx, runId)) === 0) return undefined;
    const account = await findAccount(tx, run.accountId);
    const header = (await getStaging(tx, runId))?.layout?.header;
    if (!account || !header) return undefined;

    const path = errorLogPath(account.hash, run.jobId, { dryRun: run.kind === 'dry_run' });
    const body = Readable.from(logText(tx, runId, header), { objectMode: false });
    await storage.write(path, body, { contentType: 'text/csv; charset=utf-8', signal });
    return path;
  }

  // The transaction holds no lock, and waits on storage between its reads.
  const settings = { idle_in_transaction_session_timeout: '5min', statement_timeout: '0', work_mem: '128MB' };
  const path = await db.transaction(upload, { snapshot: true, settings, signal });
  if (path) await setErrorLogPath(db, runId, path);
}

async function* logText(tx: Transaction, runId: number, header: string[]): AsyncGenerator<string> {
  yield errorLogHeader(header);
  yield* skippedLines(tx, runId);
}
