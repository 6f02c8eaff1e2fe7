import { cancellationSignal } from '@temporalio/activity';
import { LRUCache } from 'lru-cache';
import type { Sql } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { readTally } from '../../../db/runs/tally.js';
import type { Tally } from '../../../rules/stats.js';
import { JobError } from '../../../vocabulary/faults.js';
import { notYetFriends } from '../db/new-friends.js';
import { idsLeft, listedIds } from '../db/user-ids.js';
import type { Profiles } from '../rules/details.js';
import { firstRows } from './add-chunk.js';
import type { LineProfiles } from './line-profiles.js';

/** LINE's guidelines forbid asking on and on about ids that do not exist. */
const UNKNOWN_IDS_BEFORE_STOPPING = 200;

/** By run, the answers that no chunk has stored yet. Without them, a LINE that fails now and then would let none finish. */
const unstored = new LRUCache<string, Profiles>({
  max: 100,
  ttl: 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Asks once about each id of the chunk that is valid and no friend yet, in file order. */
export async function askAboutStrangers(
  sql: Sql,
  run: Run,
  chunk: number,
  line: LineProfiles,
): Promise<Profiles> {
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
