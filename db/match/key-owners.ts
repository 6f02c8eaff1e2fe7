// Whose each key is. `pg_temp.key_owner_0` has each text of the plan's first key, with the `low` and the `high` id of the
// friends who have it: the same, if it is one friend's. `key_owner_1` is for the second key, and so on.

import { type Key, keysOf, type Plan } from '../../rules/plan/plan.js';
import type { Transaction } from '../database.js';
import { heldValues } from './expected-patterns.js';
import { eachKey } from './file-rows.js';
import type { FriendSet } from './stored-keys.js';
import { joinableKeys, readOddKeys } from './stored-keys.js';
import { createTable } from './temporary.js';

/** SQL for the friend who alone has a key. */
export const ONLY_OWNER = '(case when low = high then low end)';

/** Unless it is `onlyInFile`, this needs no file, so Postgres can do it while a large one is read. */
export async function listKeyOwners(
  tx: Transaction,
  friends: FriendSet,
  plan: Plan,
  { onlyInFile = false, withHeld = false },
): Promise<void> {
  // An account that has grown since the last ANALYZE looks empty, and a nested loop would take rows × friends.
  await tx.run('set local enable_nestloop = off');
  const held = withHeld ? heldValues(plan) : undefined;
  for (const [slot, key] of keysOf(plan).entries()) {
    await readOddKeys(tx, friends, key, plan.locale, `odd_key_${slot}`);
    await createTable(
      tx,
      `key_owner_${slot}`,
      `select key, min(id) as low, max(id) as high ${held ? ', min(held) as held' : ''}
       from (
         select id, key, held from (${joinableKeys(tx, friends, key, plan.locale, held)}) keys
         union all select id, key, null from pg_temp.odd_key_${slot}
       ) friend
       ${onlyInFile ? `where key in (select ${eachKey(key, slot)} from pg_temp.file_row)` : ''}
       group by key`,
      'key',
    );
  }
}

/** Makes each list of phones in the file a key of its own, which is owned by all who own one of them. */
export async function addPhoneLists(tx: Transaction, key: Key, slot: number): Promise<void> {
  await tx.run(
    `delete from pg_temp.key_owner_${slot} where key like '%,%';
     insert into pg_temp.key_owner_${slot} (key, low, high)
     select list, min(low), max(high)
     from (select key_${slot} as list, ${eachKey(key, slot)} as key from pg_temp.file_row where key_${slot} like '%,%') listed
     join pg_temp.key_owner_${slot} using (key)
     group by list`,
  );
}
