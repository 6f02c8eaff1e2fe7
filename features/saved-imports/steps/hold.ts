// Holding a file, and telling the webhook's receiver.

import { postEvent } from '../../../activities/post-webhook.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import type { Sql, Transaction } from '../../../db/database.js';
import { storedOptions } from '../../../db/job-notes.js';
import { log } from '../../../runtime/log.js';
import type { Validation } from '../../../vocabulary/reports.js';
import { type Language, publicCode, say } from '../../../words/index.js';
import { findFile, type Holding, type SavedFile, updateFile } from '../db/files.js';
import { setHeld } from '../db/held.js';
import { settleHeldWebhook } from '../db/queue.js';
import { inWords, reasonsOf } from '../operations/views.js';
import type { FileRef } from './refs.js';

async function languageOfFile({ settings }: Dependencies, sql: Sql, { jobId }: SavedFile): Promise<Language> {
  return (await storedOptions(sql, jobId ?? 0))?.language ?? settings.MESSAGE_LANGUAGE;
}

async function heldInWords(deps: Dependencies, sql: Sql, file: SavedFile): Promise<Validation['held']> {
  return inWords(await reasonsOf(sql, file), await languageOfFile(deps, sql, file));
}

export async function holdFile(
  deps: Dependencies,
  tx: Transaction,
  file: SavedFile,
  hold: Holding,
): Promise<void> {
  const webhookUnsent = Boolean(deps.settings.WEBHOOK_URL);
  await updateFile(tx, file, { state: 'held', hold, heldAt: new Date(), webhookUnsent });
  const { cause, guards } = hold;
  await setHeld(tx, file.jobId ?? 0, {
    held: await heldInWords(deps, tx, { ...file, hold }),
    error: cause && {
      code: publicCode(cause.code),
      message: say(cause, await languageOfFile(deps, tx, file)),
    },
  });
  log.warn(
    { job: file.jobId, account: file.accountId, guards: guards.map(({ guard }) => guard) },
    'Held a file',
  );
}

/** Starts the file's webhook, if that is unsent and not under way. */
export async function announceHeld({ db, client }: Dependencies, fileId: number): Promise<void> {
  const file = await findFile(db, fileId);
  if (!file?.webhookUnsent) return;
  await client.temporal.workflow.start('HeldWebhookWorkflow', {
    args: [{ fileId }],
    taskQueue: client.taskQueue,
    workflowId: `import-mapping-${file.jobId}-webhook-held`,
    workflowIdConflictPolicy: 'USE_EXISTING',
    staticSummary: `Held job ${file.jobId}: webhook`,
  });
}

export async function postHeldWebhook(deps: Dependencies, { fileId }: FileRef): Promise<void> {
  const file = await findFile(deps.db, fileId);
  if (!file?.webhookUnsent) return;
  const { jobId, accountId, savedName, fileName, heldAt } = file;
  const held = await heldInWords(deps, deps.db, file);
  await postEvent(deps, `msg_held_${jobId}_${heldAt?.getTime()}`, {
    type: 'import_mapping.held',
    timestamp: heldAt,
    data: { id: jobId, lineOaId: accountId, status: 'pending', savedImport: savedName, fileName, held },
  });
  await settleHeldWebhook(deps.db, fileId);
}
