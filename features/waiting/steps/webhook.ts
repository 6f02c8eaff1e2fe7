import { postEvent } from '../../../activities/post-webhook.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { dropEvent, readEvent, undeliveredEvents } from '../db/catch-ups.js';
import type { EventRef } from '../kind.js';
import { CAUGHT_UP } from '../schemas.js';

/** Starts the webhooks of one run's late rows, or all that are undelivered. */
export async function announce({ db, client }: Dependencies, duringRun?: number): Promise<void> {
  for (const event of await undeliveredEvents(db, duringRun)) {
    await client.temporal.workflow.start('CaughtUpWebhookWorkflow', {
      args: [event],
      taskQueue: client.taskQueue,
      workflowId: `import-mapping-${event.jobId}-webhook-late-${event.duringRun}`,
      workflowIdConflictPolicy: 'USE_EXISTING',
      staticSummary: `Late rows of job ${event.jobId}: webhook`,
    });
  }
}

export async function postCaughtUp(deps: Dependencies, event: EventRef): Promise<void> {
  const { data, at } = (await readEvent(deps.db, event)) ?? {};
  if (!data || !at) return;
  await postEvent(deps, `msg_late_${event.jobId}_${at.getTime()}`, { type: CAUGHT_UP, timestamp: at, data });
  await dropEvent(deps.db, event);
}
