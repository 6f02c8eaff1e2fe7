import { ApplicationFailure } from '@temporalio/activity';
import { Webhook } from 'standardwebhooks';
import { getRun } from '../db/runs/runs.js';
import type { RunRef } from '../vocabulary/steps.js';
import type { Dependencies } from './run/dependencies.js';

const EVENT_TYPES = {
  import: 'import_mapping.finished',
  undo: 'import_mapping.undone',
  friend_import: 'friend_import.finished',
};

const ANSWER_TIMEOUT_MS = 15_000;

/** Every attempt sends the same id and body, as Standard Webhooks asks, under a fresh signature. */
export async function postWebhook({ db, settings }: Dependencies, { runId }: RunRef): Promise<void> {
  const { WEBHOOK_URL, WEBHOOK_SECRET } = settings;
  const { uid, kind, jobId, accountId, result, finishedAt } = await getRun(db, runId);
  if (!WEBHOOK_URL || !WEBHOOK_SECRET || !result || kind === 'dry_run') return;

  const data = { id: jobId, lineOaId: accountId, status: result.status, stats: result.stats };
  const body = JSON.stringify({ type: EVENT_TYPES[kind], timestamp: finishedAt, data });
  const id = `msg_${uid}`;
  const now = new Date();
  const response = await fetch(WEBHOOK_URL, {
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
  });
  await response.body?.cancel();
  if (!response.ok)
    throw ApplicationFailure.retryable(`The receiver answered ${response.status}`, 'webhook_refused');
}
