// Finds out all that there is of the person, and changes nothing.
import { BUILT_IN_KEYS } from '../../../rules/plan/targets.js';
import { holdersOf, readPeople } from '../db/friends.js';
import { type KeyValue, nameOf } from '../rules/keys.js';
import type { RowHit } from '../rules/row-hit.js';
import { RowHits } from '../rules/row-hits.js';
import { type ChangeFindings, learnFromChanges, searchChanges } from './changes.js';
import { findDeletedId, findDeletedKeys } from './deleted-friend.js';
import type { KnownFile, Scope } from './scope.js';
import { type FileFindings, holdsPerson, searchKnownFile, searchLog } from './search-files.js';

/** A key leads to a row, that to a further key, that to a deleted friend's id, and that to an old key. */
const MOST_ROUNDS = 5;

export interface SearchResult extends ChangeFindings {
  /** By path, for the uploads and for the files of the jobs that can still be undone. */
  files: Map<string, FileFindings>;
  untraced: boolean;
}

/** Searches again as long as a search teaches it a new key or id. Usually that is once or twice. */
export async function search(scope: Scope): Promise<SearchResult> {
  const { person } = scope;
  const size = (): number => person.ids.size + person.traces.length;
  const [named] = person.ids;
  const lostFields = named && person.traces.length === 0 ? await findDeletedKeys(scope, named) : [];
  const lacksKey = (): boolean =>
    person.traces.length === 0 ||
    lostFields.some((fields) => !person.traces.some(({ field }) => fields.includes(field)));

  for (let round = 1; ; round++) {
    await learnFromFriends(scope);
    const before = size();
    await noteHolders(scope);
    const changes = await searchChanges(scope);
    if (size() > before) continue;

    const hits = new RowHits(person);
    const files = await searchRecent(scope, (hit) => hits.add(hit));
    const holders = await holdersOf(scope.db, scope.account.id, person.keys, hits.otherKeys);
    await adoptFriend(scope, hits.companions, holders);
    if (size() > before) continue;

    for (const [name, ids] of holders) if (ids.some((id) => !person.ids.has(id))) person.othersKeys.add(name);
    hits.weighKeys();
    if (round < MOST_ROUNDS) hits.learnKeys();
    let untraced = false;
    if (size() === before && person.ids.size === 0) {
      const runs = scope.runs.filter(
        ({ isPurged, filePath }) => !isPurged && holdsPerson(files.get(filePath ?? '')),
      );
      untraced = !(await findDeletedId(scope, runs));
    }
    if (size() === before) return { ...changes, files, untraced: untraced || lacksKey() };
  }
}

/** Undefined if the CMS has none of these friends. */
async function keysOfFriends(
  { db, account, person, keyFields }: Scope,
  ids: string[],
): Promise<{ keys: KeyValue[]; names: string[] } | undefined> {
  const customKeys = keyFields.filter((field) => !BUILT_IN_KEYS.includes(field));
  const people = await readPeople(db, account.id, ids, customKeys);
  const keys = people.flatMap(({ friend: { mobileNo, email, userId }, custom }) => {
    const texts = [mobileNo, email, userId, ...custom];
    return [...BUILT_IN_KEYS, ...customKeys].flatMap((field, index) =>
      person.keys.readLeniently(field, texts[index] ?? ''),
    );
  });
  const names = people.flatMap(({ friend }) => [friend.firstname ?? '', friend.displayName ?? '']);
  return people.length > 0 ? { keys, names } : undefined;
}

async function learnFromFriends(scope: Scope): Promise<void> {
  const { person } = scope;
  const { keys = [], names } = (await keysOfFriends(scope, [...person.ids])) ?? {};
  person.learn(keys, 'stored');
  person.add({ names });
  for (const id of person.ids) await learnFromChanges(scope, id);
}

async function noteHolders({ db, account, person }: Scope): Promise<void> {
  const holders = await holdersOf(db, account.id, person.keys, person.traces);
  for (const trace of person.traces)
    person.share(trace, holders.get(nameOf(trace))?.filter((id) => !person.ids.has(id)).length ?? 0);
}

async function searchRecent(scope: Scope, see: (hit: RowHit) => void): Promise<Map<string, FileFindings>> {
  const isRecent = ({ upload, runs }: KnownFile): boolean =>
    Boolean(upload) || runs.some(({ isPurged }) => !isPurged);
  const files = new Map<string, FileFindings>();
  for (const file of scope.files.filter(isRecent))
    files.set(file.path, await searchKnownFile(scope, file, see));
  for (const log of scope.logs) await searchLog(scope, log, see);
  return files;
}

/** The person's rows go to one friend by another key, and that friend has no value that speaks against it. */
async function adoptFriend(
  scope: Scope,
  companions: KeyValue[],
  holders: Map<string, string[]>,
): Promise<void> {
  const { person } = scope;
  const ids = [...new Set(companions.flatMap((key) => holders.get(nameOf(key)) ?? []))];
  if (person.ids.size > 0 || ids.length !== 1) return;
  const asked = person.traces.filter(({ source }) => source === 'asked').map(({ field }) => field);
  const { keys = [] } = (await keysOfFriends(scope, ids)) ?? {};
  if (!keys.some(({ field }) => asked.includes(field))) person.add({ ids });
}
