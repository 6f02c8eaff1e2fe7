import { ParentClosePolicy, startChild, workflowInfo } from '@temporalio/workflow';
import { type Subject, subjectTitle, webhookWorkflowId } from '../vocabulary/runs.js';
import type { RunRef } from '../vocabulary/steps.js';
import { webhookSteps } from './steps.js';

/** Tells of a run's end. */
export function WebhookWorkflow(run: RunRef): Promise<void> {
  return webhookSteps.postWebhook(run);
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
