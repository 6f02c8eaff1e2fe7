import { cancellationSignal } from '@temporalio/activity';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { withPinnedFile } from '../../../activities/run/pin-file.js';
import { prepareRun } from '../../../activities/run/prepare.js';
import { usualChunkSize } from '../../../db/chunks/chunks.js';
import { saveStaging, whileStaging } from '../../../db/chunks/staging.js';
import { channelAccessToken, getAccount } from '../../../db/cms/accounts.js';
import { readForgotten } from '../../../db/forgotten.js';
import { getRun, type Run } from '../../../db/runs/runs.js';
import type { LocalCopy } from '../../../storage/local-copy.js';
import { archivePath } from '../../../storage/paths.js';
import type { Prepared, RunRef } from '../../../vocabulary/steps.js';
import { deleteDetails } from '../db/friend-details.js';
import { findFriendImport, setArchivePath } from '../db/friend-imports.js';
import { idsIntoChunks, loadListedIds } from '../db/user-ids.js';
import { withListedIds } from '../id-column.js';
import { withoutForgotten } from '../rules/forgotten-ids.js';
import { publishSummary } from './summary.js';

/** A crash asks LINE again about the chunk in hand, so that is kept small whatever CHUNK_SIZE says. */
const MOST_IDS_PER_ASKED_CHUNK = 500;

export async function stageUserIds(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  const prepared = await prepareRun(deps, runId, (run) => stageFile(deps, run), publishSummary);
  const { accountId } = await getRun(deps.db, runId);
  // One lane, in one import for each account, is what holds LINE's rate limit across workers.
  return (await channelAccessToken(deps.db, accountId)) ? { ...prepared, lanes: 1 } : prepared;
}

function stageFile(deps: Dependencies, run: Run): Promise<void> {
  const { db, settings } = deps;
  return withPinnedFile(deps, run, async (copy, options) => {
    await archive(deps, run, copy);
    const asksLine = (await channelAccessToken(db, run.accountId)) !== undefined;
    const forgotten = await readForgotten(db, run.accountId);

    await withListedIds(copy.file, options, (batches) =>
      whileStaging(db, run.id, cancellationSignal(), async (tx) => {
        const total = await loadListedIds(
          tx,
          forgotten ? withoutForgotten(batches, forgotten.hasKey) : batches,
        );
        await saveStaging(tx, run.id, { total });
        // An import that the CMS has reset starts its details afresh.
        await deleteDetails(tx, run.jobId);
        const chunkSize = settings.CHUNK_SIZE ?? usualChunkSize(total);
        if (asksLine) await idsIntoChunks(tx, run.id, Math.min(chunkSize, MOST_IDS_PER_ASKED_CHUNK), 'file');
        else await idsIntoChunks(tx, run.id, chunkSize, 'id');
      }),
    );
  });
}

async function archive({ db, storage }: Dependencies, run: Run, copy: LocalCopy): Promise<void> {
  const friendImport = await findFriendImport(db, run.jobId);
  if (!friendImport) return;
  const account = await getAccount(db, run.accountId);
  const path = archivePath(account.hash, run.jobId, friendImport.fileName);
  await storage.write(path, copy.stream(), { signal: cancellationSignal() });
  await setArchivePath(db, run.jobId, path);
}
