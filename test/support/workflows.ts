import { WorkflowNotFoundError } from '@temporalio/client';
import { until } from '../../dev/site/processes.js';

/** Temporal's own handle, for one of the client's. */
export function workflowOf(site, { workflowId }) {
  return site.client.temporal.workflow.getHandle(workflowId);
}

export function upkeepOf(site) {
  return site.client.temporal.schedule.getHandle('friendmap-upkeep');
}

/** Waits until the workflow exists and its `progress` query gives this phase, and gives that answer. */
export function inPhase(handle, phase) {
  const look = async () => {
    const progress = await handle.progress().catch((error) => {
      if (!(error instanceof WorkflowNotFoundError)) throw error;
    });
    return progress?.phase === phase && progress;
  };
  return until(`${handle.workflowId} to be ${phase}`, look, { everyMs: 300 });
}

/** Waits until another workflow run has followed the present one. `nudge` is called while it has not. */
export async function continuedAsNew(site, handle, nudge = () => {}) {
  const { runId } = await workflowOf(site, handle).describe();
  const run = site.client.temporal.workflow.getHandle(handle.workflowId, runId);
  const look = async () => {
    await nudge();
    return (await run.describe()).status.name === 'CONTINUED_AS_NEW';
  };
  await until(`${handle.workflowId} to continue as new`, look, { everyMs: 300 });
  return run;
}

/** Each activity of the workflow's history, with the attempt that ended it. */
export async function stepsOf(site, handle) {
  const { events } = await workflowOf(site, handle).fetchHistory();
  return events.flatMap(({ activityTaskStartedEventAttributes: started }) => {
    if (!started) return [];
    const scheduled = events.find(({ eventId }) => eventId.equals(started.scheduledEventId));
    return {
      name: scheduled.activityTaskScheduledEventAttributes.activityType.name,
      attempt: started.attempt,
    };
  });
}
