import { ApplicationFailure } from '@temporalio/activity';
import { Webhook } from 'standardwebhooks';
import { getRun } from '../db/runs/runs.js';
import { log } from '../runtime/log.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { RunRef } from '../vocabulary/steps.js';
import { retryAfterMs } from './retry-after.js';
import type { Dependencies } from './run/dependencies.js';
import { WEBHOOKS } from './run/slots.js';

const ANSWER_TIMEOUT_MS = 15_000;
const GONE = 410;

export async function postWebhook(deps: Dependencies, { runId }: RunRef): Promise<void> {
  const { uid, kind, jobId, accountId, result, finishedAt } = await getRun(deps.db, runId);
  const type = RUN_KINDS[kind].event;
  if (!result || !type) return;

  const data = { id: jobId, lineOaId: accountId, status: result.status, stats: result.stats };
  await postEvent(deps, `msg_${uid}`, { type, timestamp: finishedAt, data });
}

/** Every attempt sends the same id and body, as Standard Webhooks asks, under a fresh signature. */
export async function postEvent<Data extends { id: number | null }>(
  { settings: { WEBHOOK_URL, WEBHOOK_SECRET }, slots }: Dependencies,
  id: string,
  event: { type: string; timestamp: Date | null; data: Data },
): Promise<void> {
  if (!WEBHOOK_URL || !WEBHOOK_SECRET) return;
  const body = JSON.stringify(event);
  const now = new Date();
  const response = await slots.within(WEBHOOKS, () =>
    fetch(WEBHOOK_URL, {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(WEBHOOK_SECRET).sign(id, now, body),
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    }),
  );
  await response.body?.cancel();
  if (response.ok) return;
  if (response.status === GONE)
    return log.warn(
      { type: event.type, job: event.data.id },
      'WEBHOOK_URL answered 410, so the event is dropped',
    );
  throw ApplicationFailure.create({
    message: `The receiver answered ${response.status}`,
    type: 'webhook_refused',
    nextRetryDelay: retryAfterMs(response.headers.get('retry-after')),
  });
}
