import type { Dependencies } from '../../../activities/run/dependencies.js';
import { openLane } from '../../../activities/run/lane.js';
import { type ChunkAttempt, commitChunk, nextChunk } from '../../../db/chunks/chunks.js';
import { type Account, channelAccessToken, getAccount } from '../../../db/cms/accounts.js';
import type { Database } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import type { Slice, SliceResult } from '../../../vocabulary/steps.js';
import { addChunk } from './add-chunk.js';
import { askAboutStrangers } from './ask-line.js';
import { LineProfiles } from './line-profiles.js';
import { publishSummary } from './summary.js';

export async function addFriends(deps: Dependencies, slice: Slice): Promise<SliceResult> {
  const { db, settings } = deps;
  const lane = await openLane(deps, slice, publishSummary);
  if (lane.done) return lane.close();

  const { run } = lane;
  const account = await getAccount(db, run.accountId);
  const token = await channelAccessToken(db, run.accountId);
  const line =
    token &&
    new LineProfiles(token, { baseURL: settings.LINE_API_URL, perSecond: settings.LINE_REQUESTS_PER_SECOND });
  do await lane.record(await (line ? askThenAdd(db, run, account, line) : addUnasked(db, run, account)));
  while (lane.goesOn);
  return lane.close();
}

function addUnasked(db: Database, run: Run, account: Account): Promise<ChunkAttempt> {
  return commitChunk(
    db,
    { runId: run.id },
    async (tx, chunk) => (await addChunk(tx, { run, account }, chunk)).tally,
  );
}

/** LINE is asked before the transaction begins, so that no lock waits for it. */
async function askThenAdd(
  db: Database,
  run: Run,
  account: Account,
  line: LineProfiles,
): Promise<ChunkAttempt> {
  const only = await nextChunk(db, run.id);
  if (only === undefined) return 'none_left';
  const profiles = await askAboutStrangers(db, run, only, line);
  let stored: string[] = [];
  const attempt = await commitChunk(db, { runId: run.id, only }, async (tx) => {
    const { tally, answered } = await addChunk(tx, { run, account, profiles }, only);
    stored = answered;
    return tally;
  });
  if (typeof attempt !== 'string') for (const userId of stored) profiles.delete(userId);
  // If another attempt did this chunk meanwhile, there may still be others.
  return attempt === 'none_left' ? 'busy' : attempt;
}
