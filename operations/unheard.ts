// A pause, a resume or a cancel waits in Temporal until a worker hears it, and Postgres knows nothing of it.

import type { RunClient } from '../client/run-client.js';
import { lastRequestIn } from '../client/run-handle.js';
import { type Subject, workflowId } from '../vocabulary/runs.js';
import type { Control } from './control.js';
import { GLANCE_MS, withinTime } from './queued.js';

const LAST_EVENTS = 20;

/** Null too if Temporal does not say in time. */
export async function unheardControl(client: RunClient, subject: Subject): Promise<Control | null> {
  const { workflowService, options } = client.temporal;
  const ask = () =>
    workflowService.getWorkflowExecutionHistoryReverse({
      namespace: options.namespace,
      execution: { workflowId: workflowId(subject) },
      maximumPageSize: LAST_EVENTS,
    });
  const newestFirst =
    (await withinTime(client, ask, GLANCE_MS).catch(() => undefined))?.history?.events ?? [];
  const heard = newestFirst.findIndex((event) => event.workflowTaskCompletedEventAttributes);
  const unheard = heard < 0 ? newestFirst : newestFirst.slice(0, heard);
  return lastRequestIn(unheard.toReversed()) ?? null;
}
