import { cancellationSignal } from '@temporalio/activity';
import { LRUCache } from 'lru-cache';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { openLane } from '../../../activities/run/lane.js';
import { type ChunkAttempt, commitChunk, nextChunk } from '../../../db/chunks/chunks.js';
import { type Account, channelAccessToken, getAccount } from '../../../db/cms/accounts.js';
import type { Database, Sql } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { readTally } from '../../../db/runs/tally.js';
import type { Tally } from '../../../rules/stats.js';
import { JobError } from '../../../vocabulary/faults.js';
import type { Slice, SliceResult } from '../../../vocabulary/steps.js';
import { notYetFriends } from '../db/new-friends.js';
import { idsLeft, listedIds } from '../db/user-ids.js';
import type { Profiles } from '../rules/details.js';
import { addChunk, firstRows } from './add-chunk.js';
import { LineProfiles } from './line-profiles.js';
import { publishSummary } from './summary.js';

/** LINE's guidelines forbid asking on and on about ids that do not exist. */
const UNKNOWN_IDS_BEFORE_STOPPING = 200;

/** By run, the answers that no chunk has stored yet. Without them, a LINE that fails now and then would let none finish. */
const unstored = new LRUCache<string, Profiles>({
  max: 100,
  ttl: 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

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

/** Asks once about each id of the chunk that is valid and no friend yet, in file order. */
async function askAboutStrangers(sql: Sql, run: Run, chunk: number, line: LineProfiles): Promise<Profiles> {
  const signal = cancellationSignal();
  const inFileOrder = [...(await firstRows(listedIds(sql, run.id, chunk, signal)))]
    .sort((a, b) => a[1] - b[1])
    .map(([id]) => id);
  const strangers = await notYetFriends(sql, run.accountId, inFileOrder);
  const answers: Profiles = unstored.get(run.uid) ?? new Map();
  try {
    const before = await readTally(sql, run.id);
    const untilStop = UNKNOWN_IDS_BEFORE_STOPPING - before.get('asked');
    if (before.get('known') === 0 && untilStop > 0 && strangers.length >= untilStop) {
      const trial = strangers.slice(0, untilStop);
      await line.ask(trial, answers, signal);
      if (trial.every((id) => answers.get(id) === null) && !(await listsAFriend(sql, run, before)))
        throw new JobError('other_provider', { count: UNKNOWN_IDS_BEFORE_STOPPING });
    }
    await line.ask(strangers, answers, signal);
  } finally {
    unstored.set(run.uid, answers);
  }
  return answers;
}

/** One friend proves the provider. Unknown ids are then people who have blocked the account. */
async function listsAFriend(sql: Sql, run: Run, done: Tally): Promise<boolean> {
  if (done.get('exist') + done.get('insert') > 0) return true;
  for await (const page of idsLeft(sql, run.id, cancellationSignal())) {
    const userIds = page.filter(({ flaw }) => !flaw).map(({ text }) => text);
    if ((await notYetFriends(sql, run.accountId, userIds)).length < userIds.length) return true;
  }
  return false;
}
