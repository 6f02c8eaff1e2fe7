// Asking for a person to be forgotten, or allowed again.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { beginChore } from '../../../operations/chores.js';
import { localeOf } from '../../../operations/plan.js';
import { cellsChanged } from '../../../rules/changes/friend-change.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { KeyReader, nameOf } from '../../../rules/people/keys.js';
import { partsOf } from '../../../runtime/features.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { customKeysOf, unfinishedRunOf } from '../db/account-runs.js';
import { beginForgetting, findForgetting, savePerson } from '../db/forgettings.js';
import { findHolders, readPeople } from '../db/friends.js';
import { changesOfFriend } from '../db/kept-changes.js';
import { forgettingsOf, isUploadForgotten, markFriend, unmark } from '../db/marks.js';
import type { Person } from '../rules/person.js';
import { sharedWith } from '../rules/person.js';
import type { Forgetting, ForgettingPreview, Friend, Who } from '../schemas.js';
import { resolveWho } from './find.js';

type Reads = Pick<Services, 'db' | 'settings'>;
const POLL_MS = 200;

/** The friend who is named or has a given key, with the given keys and those that this friend has now. */
async function personOf(
  services: Reads,
  accountId: number,
  who: Who,
): Promise<{ person: Person; friend?: Friend }> {
  const { db, settings } = services;
  const reader = new KeyReader(localeOf(settings));
  const { friend: id, keys: asked } = await resolveWho(services, accountId, who);
  const customKeys = await customKeysOf(db, accountId);
  const [{ friend, custom } = { friend: undefined, custom: [] }] = await readPeople(
    db,
    accountId,
    id ? [id] : [],
    customKeys,
  );
  const stored: [string, string | null | undefined][] = [
    ['mobile_no', friend?.mobileNo],
    ['email', friend?.email],
    ['user_id', friend?.userId],
    ...customKeys.map((field, at): [string, string | null | undefined] => [field, custom[at]]),
  ];
  const all = [
    ...stored
      .flatMap(([field, text]) => reader.readLeniently(field, text))
      .map((key) => ({ ...key, isAsked: false })),
    ...asked.map((key) => ({ ...key, isAsked: true })),
  ];
  const holders = await findHolders(db, accountId, reader, all);
  const keys = [...new Map(all.map((key) => [nameOf(key), key])).values()].map((key) => ({
    ...key,
    shared: sharedWith(holders.get(nameOf(key))?.filter((other) => other !== id).length ?? 0),
  }));
  const names = [friend?.firstname, friend?.displayName].flatMap((name) => name || []);
  return { person: { friend: id, keys, names }, friend };
}

/** Whom and what a forgetting would be about. */
export async function previewForgetting(
  services: Reads,
  accountId: number,
  who: Who,
): Promise<ForgettingPreview> {
  const { db } = services;
  const { person, friend = null } = await personOf(services, accountId, who);
  const changes = person.friend ? await changesOfFriend(db, accountId, person.friend) : [];
  return {
    friend,
    keys: person.keys.map(({ field, text, shared }) => ({ field, value: text, shared: Boolean(shared) })),
    changes: changes.reduce((sum, change) => sum + cellsChanged(change), 0),
    isForgotten: (await forgettingsOf(db, accountId, person.friend, askedKeys(person))).length > 0,
  };
}

function askedKeys({ keys }: Person): KeyValue[] {
  return keys.filter(({ isAsked }) => isAsked);
}

/** From here on it is on record: imports pass the person over, and a worker does the rest. Gives its id. */
export async function askToForget(
  services: Services,
  accountId: number,
  who: Who,
  by?: string,
): Promise<number> {
  const { person, friend } = await personOf(services, accountId, who);
  const run = await beginChore(services, { kind: 'forgetting', accountId, by }, async (tx) => {
    await refuseIfBusy(tx, accountId);
    const id = await beginForgetting(tx, accountId, by);
    await savePerson(tx, accountId, id, person);
    // An id that nobody has may be a slip, and one day another friend's.
    if (friend) await markFriend(tx, accountId, id, friend.id);
    return id;
  });
  return run.jobId;
}

async function refuseIfBusy(sql: Sql, accountId: number): Promise<void> {
  const run = await unfinishedRunOf(sql, accountId);
  if (run) {
    const code = `account_busy.${RUN_KINDS[run.kind].holdsUpAs ?? 'run'}` as 'account_busy.run';
    throw new WrongCall(code, { job: run.jobId });
  }
  for (const { refuseIfPending } of partsOf('personalData')) await refuseIfPending?.(sql, accountId);
}

export async function requireForgetting(sql: Sql, accountId: number, id: number): Promise<Forgetting> {
  const found = await findForgetting(sql, accountId, id);
  if (!found) throw new WrongCall('not_found');
  return found;
}

/** As it stands once it has ended, or after this long. */
export async function awaitForgetting(
  sql: Sql,
  accountId: number,
  id: number,
  ms: number,
): Promise<Forgetting> {
  for (const until = Date.now() + ms; ; await sleep(POLL_MS)) {
    const forgetting = await requireForgetting(sql, accountId, id);
    if (forgetting.state !== 'running' || Date.now() >= until) return forgetting;
  }
}

/** Ends each forgetting of the friend, or of a given key. False if there was none. */
export async function allow(services: Reads, accountId: number, who: Who): Promise<boolean> {
  const { friend, keys } = await resolveWho(services, accountId, who);
  return services.db.transaction(async (tx) => {
    const ids = await forgettingsOf(tx, accountId, friend, keys);
    await unmark(tx, ids);
    return ids.length > 0;
  });
}

export async function refuseForgottenUpload(sql: Sql, job: Job): Promise<void> {
  if (job.status === 'pending' && (await isUploadForgotten(sql, job)))
    throw new WrongCall('upload_forgotten', { job: job.id });
}
