import { cancellationSignal } from '@temporalio/activity';
import { type Account, channelAccessToken, getAccount } from '../../db/cms/accounts.js';
import { insertDetails } from '../../db/cms/friend-imports.js';
import { insertFriends } from '../../db/cms/new-friends.js';
import type { Transaction } from '../../db/database.js';
import { type ChunkAttempt, commitChunk, nextChunk } from '../../db/runs/chunks.js';
import type { Run } from '../../db/runs/runs.js';
import { idRows } from '../../db/runs/user-ids.js';
import { DETAIL_STATUSES, detailOf } from '../../rules/friend-import.js';
import { Tally } from '../../rules/stats.js';
import type { Slice, SliceResult } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { openLane } from '../run/lane.js';
import { askAboutStrangers, countAnswers, firstRows } from './ask-line.js';
import { LineProfiles, type Profiles } from './line-profiles.js';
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
  do {
    await lane.record(
      line
        ? await askThenAdd(deps, run, account, line)
        : await commitChunk(db, { runId: run.id }, (tx, chunk) => addChunk(tx, run, account, chunk)),
    );
  } while (lane.goesOn);
  return lane.close();
}

/** LINE is asked before the transaction begins, so that no lock waits for it. */
async function askThenAdd(
  { db }: Dependencies,
  run: Run,
  account: Account,
  line: LineProfiles,
): Promise<ChunkAttempt> {
  const only = await nextChunk(db, run.id);
  if (only === undefined) return 'none_left';
  const profiles = await askAboutStrangers(db, run, only, line);
  for (;;) {
    const attempt = await commitChunk(db, { runId: run.id, only }, (tx) =>
      addChunk(tx, run, account, only, profiles),
    );
    // If another attempt did this chunk meanwhile, there may still be others.
    if (attempt !== 'busy') return attempt === 'none_left' ? 'busy' : attempt;
    cancellationSignal().throwIfAborted();
  }
}

/** Without `profiles`, every valid id is taken for real. */
async function addChunk(
  tx: Transaction,
  run: Run,
  account: Account,
  chunk: number,
  profiles?: Profiles,
): Promise<Tally> {
  const firstRow = await firstRows(tx, run.id, chunk);
  const candidates = [...firstRow.keys()].filter((userId) => !profiles || profiles.get(userId));
  const inserted = await insertFriends(tx, account, candidates, profiles);

  const tally = new Tally();
  if (profiles) countAnswers(profiles, tally);
  for await (const page of idRows(tx, run.id, chunk, cancellationSignal())) {
    const details = Array.from(page, ({ number: row, valid, text }) =>
      detailOf(row, text, {
        valid,
        added: inserted.has(text) && firstRow.get(text) === row,
        profile: profiles?.get(text),
      }),
    );
    for (const status of DETAIL_STATUSES) {
      const some = details.filter((detail) => detail.status === status);
      if (some.length > 0) await insertDetails(tx, run.jobId, status, some);
      tally.add(status, some.length);
    }
    tally.add('processed', details.length);
  }
  return tally;
}
