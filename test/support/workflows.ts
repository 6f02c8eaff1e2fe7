import { until } from '../../dev/site/processes.js';
import { workflowId } from '../../vocabulary/runs.js';

export function temporalHandle(site, id, kind = 'import') {
  return site.client.temporal.workflow.getHandle(workflowId({ kind, id }));
}

/** Waits until the `progress` query gives this phase, and gives its answer. */
export function inPhase(site, id, phase, kind = 'import') {
  const look = async () => {
    const progress = await site.client
      .handle({ kind, id })
      .progress()
      .catch(() => undefined);
    return progress?.phase === phase && progress;
  };
  return until(`${kind} ${id} to be ${phase}`, look, { everyMs: 200 });
}

/** Each activity of the workflow's history, with the attempt that ended it. */
export async function stepsOf(handle) {
  const { events } = await handle.fetchHistory();
  return events.flatMap(({ activityTaskStartedEventAttributes: started }) => {
    if (!started) return [];
    const scheduled = events.find(({ eventId }) => eventId.equals(started.scheduledEventId));
    return {
      name: scheduled.activityTaskScheduledEventAttributes.activityType.name,
      attempt: started.attempt,
    };
  });
}
