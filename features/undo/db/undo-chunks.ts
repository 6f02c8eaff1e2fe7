// An undo's chunks. Each friend is in just one of them, so no two lanes work on the same friend's changes.
//
// Most chunks have no page: their friends are those of the change set with the same number in the job's last run.
// Friends whom only an earlier run of the job changed get chunks with a page, which lists their ids.

import { changesInSets, changesOfFriends, HAS_OWED, OWED_IDS } from '../../../db/changes/owed.js';
import { type ChunkRef, pagesOf } from '../../../db/chunks/chunks.js';
import { RECORD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Transaction } from '../../../db/database.js';
import type { OwedChange } from '../../../rules/changes/friend-change.js';

/** The runs of one job, oldest first, and the last of them by itself. */
export interface UndoneRuns {
  all: number[];
  last: number;
}

/** The friends whom only earlier runs have changed, each with the newest set that holds them. */
const OF_EARLIER_RUNS = `
  select id, max(array[run_id, chunk]) as newest
  from (select run_id, chunk, unnest(${OWED_IDS}) as id from friendmap.change_set
        where run_id = any($1) and ${HAS_OWED} and cardinality($1::bigint[]) > 1) owed
  group by id having max(run_id) < $2`;

export async function countFriendsToUndo(tx: Transaction, { all, last }: UndoneRuns): Promise<number> {
  const counted = await tx.one<{ friends: number }>(
    `select (select count(*) from (${OF_EARLIER_RUNS}) earlier)
       + coalesce(sum(coalesce(cardinality(owed_ids), friends)), 0) as friends
     from friendmap.change_set where run_id = $2`,
    [all, last],
  );
  return counted.friends;
}

export async function stageUndoChunks(
  tx: Transaction,
  undoId: number,
  { all, last }: UndoneRuns,
): Promise<void> {
  await tx.run(
    `with listed as (
       insert into friendmap.page (run_id, chunk, number, entries)
       select $3, nextval('friendmap.added_chunk'), 0, string_agg(id::text, '${RECORD_SEPARATOR}')
       from (${OF_EARLIER_RUNS}) earlier group by newest
       returning chunk)
     insert into friendmap.chunk (run_id, number)
     select $3::bigint, chunk from listed
     union all select $3, chunk from friendmap.change_set where run_id = $2 and ${HAS_OWED}`,
    [all, last, undoId],
  );
}

/** The job's changes to the chunk's friends that are not undone yet, oldest first. */
export async function changesToUndo(
  tx: Transaction,
  { runId, chunk }: ChunkRef,
  { all, last }: UndoneRuns,
): Promise<OwedChange[]> {
  for await (const ids of pagesOf(tx, runId, chunk, undefined, ([id]) => String(id))) {
    return changesOfFriends(tx, all, [...ids]);
  }
  const ofLast = await changesInSets(tx, [{ runId: last, chunk }]);
  const earlier = all.filter((id) => id !== last);
  return [
    ...(await changesOfFriends(
      tx,
      earlier,
      ofLast.map(({ id }) => id),
    )),
    ...ofLast,
  ];
}
