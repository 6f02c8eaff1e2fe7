// Which friend a request means.

import { readCatalog } from '../../../db/cms/accounts.js';
import { requireAccount } from '../../../operations/jobs.js';
import { localeOf } from '../../../operations/plan.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { fieldOf, KeyReader } from '../../../rules/people/keys.js';
import { BUILT_IN_KEYS } from '../../../rules/plan/targets.js';
import { cleanText, columnName } from '../../../rules/text.js';
import { ID_IN_ANY_CASE } from '../../../rules/user-ids.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { friendIdText } from '../../../vocabulary/friend-id.js';
import { clip } from '../../../words/quoting.js';
import { customKeysOf } from '../db/account-runs.js';
import { findHolders, friendsNamed, readPeople } from '../db/friends.js';
import type { AskedKey, Found, Who } from '../schemas.js';

const MOST_FOUND = 20;
const MOST_NAMED = 5;

type Reads = Pick<Services, 'db' | 'settings'>;

/** `friend` is undefined if no friend has the keys now. One that was named may be deleted, or another account's. */
export async function resolveWho(
  { db, settings }: Reads,
  accountId: number,
  { friend, keys: asked = [] }: Who,
): Promise<{ friend: string | undefined; keys: KeyValue[] }> {
  if (friend === undefined && asked.length === 0) throw new WrongCall('invalid_input.who');
  await requireAccount(db, accountId);
  if (asked.length === 0) return { friend, keys: [] };

  const reader = new KeyReader(localeOf(settings));
  const { attributes } = await readCatalog(db, accountId, []);
  const fields = [
    ...BUILT_IN_KEYS,
    ...attributes.map(({ key }) => `custom.${key}`),
    ...(await customKeysOf(db, accountId)),
  ];
  const keys = asked.flatMap((key) => readAsked(reader, key, fields));
  if (friend !== undefined) return { friend, keys };

  const holders = [...(await findHolders(db, accountId, reader, keys)).values()].filter(
    (ids) => ids.length > 0,
  );
  const anyone = [...new Set(holders.flat())];
  const common = anyone.filter((id) => holders.every((ids) => ids.includes(id)));
  if (anyone.length > 0 && common.length !== 1)
    throw new WrongCall('several_friends', { friends: anyone.slice(0, MOST_NAMED) });
  return { friend: common[0], keys };
}

/** `fields` are those that the account has. */
function readAsked(reader: KeyReader, { field: asked, value }: AskedKey, fields: string[]): KeyValue[] {
  const field = fieldOf(asked);
  if (!fields.includes(field)) throw new WrongCall('invalid_key.field', { field: clip(asked) });
  const keys = reader.readLeniently(field, value);
  if (keys.length === 0) throw new WrongCall('invalid_key', { field });
  return keys;
}

/** For a search box, which does not say what kind of text it holds. */
export async function findPeople({ db, settings }: Reads, accountId: number, typed: string): Promise<Found> {
  await requireAccount(db, accountId);
  const [reader, text] = [new KeyReader(localeOf(settings)), cleanText(typed)];
  const fits = (field: string): boolean =>
    field === 'user_id' ? ID_IN_ANY_CASE.test(text) : reader.read(field, text).length > 0;
  const field = BUILT_IN_KEYS.find(fits);
  const id = friendIdText.safeParse(text.replace(/^#/, '')).data;
  const isId = id !== undefined && text.startsWith('#');
  // Digits may be a member number as well as a phone or an id.
  const custom = isId || field === 'email' || field === 'user_id' ? [] : await customKeysOf(db, accountId);
  const keys = [...(field ? [field] : []), ...custom].flatMap((name) => reader.read(name, text));

  const ids = [...(id ? [id] : []), ...[...(await findHolders(db, accountId, reader, keys)).values()].flat()];
  if (!field && !id) ids.push(...(await friendsNamed(db, accountId, columnName(text).split(' '))));
  const items = (await readPeople(db, accountId, ids)).slice(0, MOST_FOUND).map(({ friend }) => friend);
  if (field) return { items, who: { keys: [{ field, value: text }] }, mayBe: [] };
  return { items, who: isId ? { friend: id } : null, mayBe: keys.map((key) => key.field) };
}
