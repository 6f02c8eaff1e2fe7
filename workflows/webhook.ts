import { ParentClosePolicy, proxyActivities, startChild, workflowInfo } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { type Subject, subjectTitle, webhookWorkflowId } from '../vocabulary/runs.js';
import type { FileRef, RunRef } from '../vocabulary/steps.js';

const { postWebhook } = proxyActivities<Activities>({
  startToCloseTimeout: '30s',
  scheduleToCloseTimeout: '24h',
  retry: { initialInterval: '2s', backoffCoefficient: 2, maximumInterval: '10m' },
});

/** Tells of a run's end, or of a file that is held. */
export function WebhookWorkflow(about: RunRef | FileRef): Promise<void> {
  return postWebhook(about);
}

/** The child outlives its parent, so a receiver that is down holds no job up. */
export async function startWebhook(subject: Subject, runId: number): Promise<void> {
  await startChild(WebhookWorkflow, {
    args: [{ runId }],
    workflowId: webhookWorkflowId(subject, workflowInfo().runId),
    staticSummary: `${subjectTitle(subject)}: webhook`,
    parentClosePolicy: ParentClosePolicy.ABANDON,
  }).catch((error) => {
    // Upkeep, which starts the webhooks of terminated workflows, got there first.
    if (error?.name !== 'WorkflowExecutionAlreadyStartedError') throw error;
  });
}
