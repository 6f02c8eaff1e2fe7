import { WorkflowNotFoundError } from '@temporalio/client';
import { runsWithUnsentWebhook, settleWebhook } from '../../db/runs/upkeep.js';
import { subjectOf, subjectTitle } from '../../vocabulary/runs.js';
import type { Dependencies } from '../run/dependencies.js';
import { eachRun } from './each-run.js';

/** Starts each webhook whose workflow was never started, was terminated, or was lost with Temporal's database. */
export async function sendLostWebhooks({ db, client }: Dependencies): Promise<number> {
  const { workflow } = client.temporal;
  return eachRun(await runsWithUnsentWebhook(db), async (run) => {
    const found = await workflow.getHandle(run.webhookWorkflow).describe().catch(unlessNotFound);
    const status = found?.status.name ?? 'LOST';
    if (['COMPLETED', 'FAILED', 'CANCELLED'].includes(status)) await settleWebhook(db, run.id);
    if (!['LOST', 'TERMINATED'].includes(status)) return false;
    await workflow.start('WebhookWorkflow', {
      args: [{ runId: run.id }],
      taskQueue: client.taskQueue,
      workflowId: run.webhookWorkflow,
      // The run's own workflow may have got there meanwhile.
      workflowIdConflictPolicy: 'USE_EXISTING',
      workflowIdReusePolicy: 'ALLOW_DUPLICATE_FAILED_ONLY',
      staticSummary: `${subjectTitle(subjectOf(run))}: webhook`,
    });
    return true;
  });
}

function unlessNotFound(error: unknown): undefined {
  if (!(error instanceof WorkflowNotFoundError)) throw error;
}
