import type { Transaction } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, markFinished, type Run, type StoredResult } from '../../db/runs/runs.js';
import { dropStagedRows } from '../../db/runs/staging.js';
import { firstInLine } from '../../db/runs/turns.js';
import { log } from '../../runtime/log.js';
import { WAKE_SIGNAL, workflowId } from '../../vocabulary/runs.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import type { Dependencies } from './dependencies.js';
import { timeRun } from './metrics.js';

/** Closes the run, and has `settle` write its result to the CMS, once. */
export async function finishRun(
  deps: Dependencies,
  { runId, cancelled }: Closing,
  settle: (tx: Transaction, run: Run) => Promise<StoredResult>,
): Promise<Finalized> {
  const { db, settings } = deps;
  await closeRun(db, runId, { cancelled });
  const { run, result } = await db.transaction(async (tx) => {
    const run = await getRun(tx, runId, { lock: true });
    if (run.state === 'finished' && run.result) return { run, result: run.result };
    const result = await settle(tx, run);
    await markFinished(tx, runId, result);
    await dropStagedRows(tx, runId);
    return { run, result };
  });

  const { status, counts } = result;
  const errorCode = run.error?.code;
  if (run.state !== 'finished') {
    timeRun(run, status);
    log.info(
      { kind: run.kind, job: run.jobId, account: run.accountId, status, errorCode, ...counts },
      'Run ended',
    );
  }
  if (run.kind !== 'dry_run') await wakeNextInLine(deps, run.accountId);
  const notify = settings.WEBHOOK_URL !== undefined && run.kind !== 'dry_run';
  return { status, counts, errorCode, cancelled: run.cancelled, notify };
}

/** The numbers among a run's stats. */
export function countsOf(stats: object): Record<string, number> {
  return Object.fromEntries(Object.entries(stats).filter(([, value]) => typeof value === 'number'));
}

async function wakeNextInLine({ db, client }: Dependencies, accountId: number): Promise<void> {
  const next = await firstInLine(db, accountId);
  if (!next) return;
  const workflow = client.temporal.workflow.getHandle(workflowId({ kind: next.kind, id: next.jobId }));
  // A waiting workflow also looks for itself now and then, and the Schedule restarts one that is gone.
  await workflow.signal(WAKE_SIGNAL).catch((err) => log.debug({ err }, 'Could not wake the next run'));
}
