import type { Transaction } from '../db/database.js';
import type { Run } from '../db/runs/runs.js';
import { beginRun } from '../db/runs/runs.js';
import { lockLine } from '../db/runs/turns.js';
import { log } from '../runtime/log.js';
import type { Services } from '../runtime/services.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import { subjectOf } from '../vocabulary/runs.js';

/**
 * Gives a run that nobody steers its place in the account's line, so that it is on record before Temporal hears of it.
 * `insert` makes the row that the run is about, and gives its id.
 */
export async function beginChore(
  { db, client, settings }: Pick<Services, 'db' | 'client' | 'settings'>,
  { kind, accountId, by }: { kind: RunKind; accountId: number; by?: string },
  insert: (tx: Transaction) => Promise<number>,
): Promise<Run> {
  const run = await db.transaction(async (tx) => {
    await lockLine(tx, accountId);
    const options = { language: settings.MESSAGE_LANGUAGE };
    return beginRun(tx, { kind, id: await insert(tx) }, { accountId, requestedBy: by, options });
  });
  await client
    .restart(subjectOf(run), run.id)
    .catch((err) => log.warn({ err, kind }, 'Upkeep will start a run'));
  return run;
}
