// A change is "owed" until it is undone. This finds the owed changes of friends.

import type { OwedChange } from '../../rules/changes/friend-change.js';
import type { ChunkRef } from '../chunks/chunks.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../chunks/packed.js';
import type { Sql } from '../database.js';
import { rangeOf, unpackChanges } from './change-sets.js';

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
