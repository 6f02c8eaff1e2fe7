// Upkeep's one look at all saved imports. While nothing arrives, it asks nothing of Temporal.

import { cancellationSignal } from '@temporalio/activity';
import PQueue from 'p-queue';
import { SHORT_WAIT } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { lockJob } from '../../../db/cms/jobs.js';
import { endUnstarted } from '../../../operations/control.js';
import { diagnose } from '../../../runtime/diagnose.js';
import { log } from '../../../runtime/log.js';
import { JobError } from '../../../vocabulary/faults.js';
import { message } from '../../../words/index.js';
import { type SavedFile, updateFile } from '../db/files.js';
import { expiredFiles, filesWithUnsentWebhook, savedImportsWithWork } from '../db/queue.js';
import { lockSavedImport, noteLook, type SavedImport, watchedImports } from '../db/saved-imports.js';
import { hashPassedOver } from '../operations/passed-over.js';
import { wakeSavedImport } from '../operations/send.js';
import { folderOf, takeArrivals } from '../operations/watch.js';
import { announceHeld } from './hold.js';

const FOLDERS_AT_A_TIME = 4;
const TIME_FOR_A_FOLDER_MS = 20_000;
/** So that the next upkeep is not skipped. It begins with the folders that this one did not reach. */
const TIME_TO_BEGIN_LOOKS_MS = 30_000;

/** Gives the number of files that have arrived. */
export async function sweepSavedImports(deps: Dependencies): Promise<number> {
  const { db, client } = deps;
  const passOver = (err: unknown): void => log.warn({ err }, 'The sweep passed over a held file');
  for (const savedId of await savedImportsWithWork(db)) await wakeSavedImport(client, savedId);
  for (const fileId of await filesWithUnsentWebhook(db)) await announceHeld(deps, fileId).catch(passOver);
  for (const file of await expiredFiles(db)) await dropExpired(deps, file).catch(passOver);
  return lookIntoFolders(deps);
}

async function lookIntoFolders(deps: Dependencies): Promise<number> {
  const until = Date.now() + TIME_TO_BEGIN_LOOKS_MS;
  const cancelled = cancellationSignal();
  const looks = new PQueue({ concurrency: FOLDERS_AT_A_TIME });
  const counts = await looks.addAll(
    (await watchedImports(deps.db)).map(
      (saved) => async () => (Date.now() < until && !cancelled.aborted ? lookInto(deps, saved) : 0),
    ),
  );
  return counts.reduce((sum: number, count) => sum + (count ?? 0), 0);
}

async function lookInto(deps: Dependencies, saved: SavedImport): Promise<number> {
  try {
    const signal = AbortSignal.timeout(TIME_FOR_A_FOLDER_MS);
    const { arrived, brokenOff } = await takeArrivals(deps, saved, signal);
    if (arrived > 0) await wakeSavedImport(deps.client, saved.id);
    await hashPassedOver(deps, saved.id, await folderOf(deps.db, saved), signal);
    await noteLook(deps.db, saved.id, brokenOff > 0 ? message('broken_off') : null);
    return arrived;
  } catch (err) {
    log.warn({ err, savedId: saved.id, account: saved.accountId }, 'Could not look into a watched folder');
    const other = diagnose(err).kind === 'outage' ? 'unavailable' : 'internal_error.request';
    await noteLook(deps.db, saved.id, err instanceof JobError ? err.fault : message(other));
    return 0;
  }
}

function dropExpired({ db }: Dependencies, file: SavedFile): Promise<void> {
  return db.transaction(
    async (tx) => {
      await lockSavedImport(tx, file.savedId);
      const job = await lockJob(tx, file.jobId ?? 0);
      if ((await updateFile(tx, file, { state: 'ended' })) && job) await endUnstarted(tx, job.id);
    },
    { settings: SHORT_WAIT },
  );
}
