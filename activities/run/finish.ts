import { activityInfo } from '@temporalio/activity';
import { dropStagedRows, dropWork } from '../../db/chunks/staging.js';
import type { Transaction } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, markFinished, type Run, type StoredResult } from '../../db/runs/runs.js';
import { isRefusedByPostgres } from '../../runtime/diagnose.js';
import { partsOf } from '../../runtime/features.js';
import { log } from '../../runtime/log.js';
import { mayGoOn, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { subjectOf, webhookWorkflowId } from '../../vocabulary/runs.js';
import type { Closing, Finalized } from '../../vocabulary/steps.js';
import { SHORT_WAIT } from './claim.js';
import type { Dependencies } from './dependencies.js';
import { timeRun } from './metrics.js';
import { Outage } from './outage.js';
import { moveLineUp } from './waiting.js';

/** Closes the run, and has `settle` write its result to the CMS, once. */
export async function finishRun(
  deps: Dependencies,
  { runId, cancelled }: Closing,
  settle: (tx: Transaction, run: Run) => Promise<StoredResult>,
): Promise<Finalized> {
  const { db, settings } = deps;
  const notifies = ({ kind }: Run): boolean => Boolean(settings.WEBHOOK_URL && RUN_KINDS[kind].event);

  async function settleAll(tx: Transaction, run: Run): Promise<StoredResult> {
    for (const hooks of partsOf('jobs')) await hooks.finishing?.(tx, run);
    return settle(tx, run);
  }

  async function finishOnce(tx: Transaction): Promise<{ run: Run; result: StoredResult }> {
    const run = await getRun(tx, runId, { lock: true });
    if (run.state === 'finished' && run.result) return { run, result: run.result };
    // A deferred constraint would speak only at the commit.
    await tx.run('set constraints all immediate');
    const result = await settleAll(tx, run).catch((error) => {
      throw isRefusedByPostgres(error) ? new Outage('result_refused', error) : error;
    });
    // A trigger or a policy can also drop the write without a word.
    if (RUN_KINDS[run.kind].setsStatus && mayGoOn(run.kind, result)) throw new Outage('result_refused');
    const webhook = webhookWorkflowId(subjectOf(run), activityInfo().workflowExecution?.runId ?? '');
    await markFinished(tx, runId, result, notifies(run) ? webhook : undefined);
    await (run.errorLogFault ? dropWork : dropStagedRows)(tx, runId);
    return { run, result };
  }
  await closeRun(db, runId, { cancelled });
  const { run, result } = await db.transaction(finishOnce, { settings: SHORT_WAIT });

  const { status, counts } = result;
  const errorCode = run.error?.code;
  if (run.state !== 'finished') {
    timeRun(run, status);
    log.info(
      { kind: run.kind, job: run.jobId, account: run.accountId, status, errorCode, ...counts },
      'Run ended',
    );
  }
  await moveLineUp(deps, run);
  return { status, counts, errorCode, cancelled: run.cancelled, notify: notifies(run) };
}

/** The numbers among a run's stats. */
export function countsOf(stats: object): Record<string, number> {
  return Object.fromEntries(Object.entries(stats).filter(([, value]) => typeof value === 'number'));
}
