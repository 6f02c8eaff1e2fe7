import { cancellationSignal } from '@temporalio/activity';
import { notYetFriends } from '../../db/cms/new-friends.js';
import type { Sql } from '../../db/database.js';
import type { Run } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import { idRows } from '../../db/runs/user-ids.js';
import type { Tally } from '../../rules/stats.js';
import { JobError } from '../../vocabulary/faults.js';
import type { LineProfiles, Profiles } from './line-profiles.js';

/** LINE's guidelines forbid asking on and on about ids that do not exist. */
const UNKNOWN_IDS_BEFORE_STOPPING = 200;

/** Each valid id of the chunk, with the first row that holds it. */
export async function firstRows(sql: Sql, runId: number, chunk: number): Promise<Map<string, number>> {
  const firstRow = new Map<string, number>();
  for await (const page of idRows(sql, runId, chunk, cancellationSignal())) {
    for (const { number: row, valid, text: userId } of page) {
      if (valid) firstRow.set(userId, Math.min(row, firstRow.get(userId) ?? row));
    }
  }
  return firstRow;
}

/** Asks once about each id of the chunk that is valid and no friend yet, in file order. */
export async function askAboutStrangers(
  sql: Sql,
  run: Run,
  chunk: number,
  line: LineProfiles,
): Promise<Profiles> {
  const inFileOrder = [...(await firstRows(sql, run.id, chunk))]
    .sort((a, b) => a[1] - b[1])
    .map(([id]) => id);
  const strangers = await notYetFriends(sql, run.accountId, inFileOrder);
  const profiles: Profiles = new Map();

  const before = await readTally(sql, run.id);
  if (before.get('known') === 0) {
    const trial = strangers.splice(0, UNKNOWN_IDS_BEFORE_STOPPING - before.get('asked'));
    await line.ask(trial, profiles, cancellationSignal());
    const allUnknown = [...profiles.values()].every((profile) => profile === null);
    if (allUnknown && before.get('asked') + trial.length >= UNKNOWN_IDS_BEFORE_STOPPING)
      throw otherProvider();
  }
  await line.ask(strangers, profiles, cancellationSignal());
  return profiles;
}

export function countAnswers(profiles: Profiles, tally: Tally): void {
  tally.add('asked', profiles.size);
  tally.add('known', [...profiles.values()].filter((profile) => profile !== null).length);
}

function otherProvider(): JobError {
  return new JobError(
    'other_provider',
    `LINE knows none of the first ${UNKNOWN_IDS_BEFORE_STOPPING} ids, so they probably belong to another provider. ` +
      "A person's id differs for each provider: export the ids from a channel of the same provider as this account.",
  );
}
