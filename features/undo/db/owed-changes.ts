// A change is "owed" until it is undone. This finds the owed changes of friends, and marks them as undone.

import { textArray } from '../../../db/bulk.js';
import { packChange, rangeOf, unpackChanges } from '../../../db/changes/change-sets.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { OwedChange } from '../../../rules/changes/friend-change.js';

/** SQL about a row of `change_set`. Its `owed_ids` is null, for all its friends, until an undo first comes to it. */
export const HAS_OWED = `owed_ids is distinct from '{}'`;
export const OWED_IDS = `coalesce(owed_ids, array(
  select split_part(string_to_table(changes, '${RECORD_SEPARATOR}'), '${FIELD_SEPARATOR}', 1)::bigint))`;

const SETS_AT_A_TIME = 10;

/**
 * Oldest first. A chunk's friends have neighbouring ids, so the sets' ranges leave few to open: one friend
 * lies within about 10 of the 400 sets that an import of a million friends has. Among 30 such imports, finding
 * a friend took 0.2 to 0.5 s.
 */
export async function changesOfFriends(sql: Sql, runIds: number[], ids: string[]): Promise<OwedChange[]> {
  if (runIds.length === 0 || ids.length === 0) return [];
  const sets = await sql.rows<ChunkRef>(
    `select run_id as "runId", chunk from friendmap.change_set
     where run_id = any($1) and ${HAS_OWED} and low_id <= $3 and high_id >= $2
     order by run_id`,
    [runIds, ...rangeOf(ids)],
  );
  const wanted = new Set(ids);
  const found: OwedChange[][] = [];
  for (let start = 0; start < sets.length; start += SETS_AT_A_TIME) {
    found.push(await changesInSets(sql, sets.slice(start, start + SETS_AT_A_TIME), wanted));
  }
  return found.flat();
}

/** The owed changes in these sets: those of the `wanted` friends, or all. */
export async function changesInSets(sql: Sql, sets: ChunkRef[], wanted?: Set<string>): Promise<OwedChange[]> {
  const rows = await sql.rows<ChunkRef & { changes: string; owed: string[] | null; corrections: string }>(
    `select run_id as "runId", chunk, changes, owed_ids::text[] as owed,
       (select coalesce(string_agg(change, '${RECORD_SEPARATOR}'), '') from friendmap.correction
        where (run_id, chunk) = (stored.run_id, stored.chunk)) as corrections
     from unnest($1::bigint[], $2::integer[]) listed (run_id, chunk)
     join friendmap.change_set stored using (run_id, chunk)
     order by run_id`,
    [sets.map(({ runId }) => runId), sets.map(({ chunk }) => chunk)],
  );
  return rows.flatMap(({ runId, chunk, changes, owed, corrections }) => {
    const owedIds = owed && new Set(owed);
    const isWanted = (id: string): boolean => wanted?.has(id) !== false && owedIds?.has(id) !== false;
    const corrected = new Map(unpackChanges(corrections, isWanted).map((change) => [change.id, change]));
    return unpackChanges(changes, isWanted).map(
      ({ id, container, from, to }): OwedChange => ({
        id,
        container,
        from,
        to,
        runId,
        chunk,
        correction: corrected.get(id),
      }),
    );
  });
}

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
