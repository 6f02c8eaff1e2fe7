// Marks owed changes as undone.

import { textArray } from '../../../db/bulk.js';
import { packChange } from '../../../db/changes/change-sets.js';
import { OWED_IDS } from '../../../db/changes/owed.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { OwedChange } from '../../../rules/changes/friend-change.js';

/** In each set that has a change in `seen`, lists the friends who are still owed, less the `settled` ones. */
export async function settleChanges(
  tx: Transaction,
  seen: OwedChange[],
  settled: Set<string>,
): Promise<void> {
  const sets = new Map<string, ChunkRef & { ids: string[] }>();
  for (const { runId, chunk, id } of seen) {
    const set = sets.get(`${runId} ${chunk}`) ?? { runId, chunk, ids: [] };
    if (settled.has(id)) set.ids.push(id);
    sets.set(`${runId} ${chunk}`, set);
  }
  // Sorted, so that two lanes that share sets cannot deadlock.
  for (const { runId, chunk, ids } of [...sets.values()].sort(
    (a, b) => a.runId - b.runId || a.chunk - b.chunk,
  )) {
    await tx.run(
      `update friendmap.change_set
       set owed_ids = case when friends = cardinality($3::bigint[]) then '{}'
                           else array(select unnest(${OWED_IDS}) except select unnest($3::bigint[])) end
       where run_id = $1 and chunk = $2`,
      [runId, chunk, `{${ids}}`],
    );
  }
}

export async function saveCorrections(tx: Transaction, changes: OwedChange[]): Promise<void> {
  if (changes.length === 0) return;
  await tx.run(
    `insert into friendmap.correction (run_id, chunk, friend_id, change)
     select * from unnest($1::bigint[], $2::integer[], $3::bigint[], $4::text[])
     on conflict (run_id, friend_id) do update set change = excluded.change`,
    [
      changes.map(({ runId }) => runId),
      changes.map(({ chunk }) => chunk),
      changes.map(({ id }) => id),
      textArray(changes.map((change) => packChange(change.correction ?? change))),
    ],
  );
}

/** Whether an undo left a change whose friend exists now: the database refused it, or the friend was missing then. */
export function isFriendStillOwed(sql: Sql, accountId: number, runIds: number[]): Promise<boolean> {
  const text = `select from ${sql.cms('line_user')} where line_oa_id + 0 = $1::bigint
                  and id = any(array(select unnest(owed_ids) from friendmap.change_set where run_id = any($2)))
                limit 1`;
  return sql.exists(text, [accountId, runIds]);
}
