// The change sets as they were written, whatever undo has made of them since: reading them, and erasing from them.

import {
  type KeptSet,
  packChange,
  rangeOf,
  recordsIn,
  unpackChanges,
} from '../../../db/changes/change-sets.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { FriendChange } from '../../../rules/changes/friend-change.js';

/** Those whose packed text passes the test, which the whole set's must pass first. */
export function recordsWith(changes: string, test: (text: string) => boolean): FriendChange[] {
  if (!test(changes)) return [];
  return recordsIn({ changes: changes.split(RECORD_SEPARATOR).filter(test).join(RECORD_SEPARATOR) });
}

/** The range is tested first, so Postgres opens about 9 of the 400 sets that an import of a million friends has. */
function setsHolding(columns: string, within: string): string {
  return `select ${columns} from friendmap.change_set
          where run_id in (select id from friendmap.run where account_id = $1)
            and case when $2::bigint between low_id and high_id then ${within} end`;
}

function hasRecord(column: string, end = FIELD_SEPARATOR): string {
  return `strpos('${RECORD_SEPARATOR}' || ${column} || '${RECORD_SEPARATOR}', '${RECORD_SEPARATOR}' || $2::bigint || '${end}') > 0`;
}

/** Newest first. */
export async function changesOfFriend(
  sql: Sql,
  accountId: number,
  id: string,
): Promise<(FriendChange & { runId: number; writtenAt: Date | null })[]> {
  const columns = 'run_id as "runId", chunk, changes, written_at as "writtenAt"';
  const sets = await sql.rows<KeptSet & { writtenAt: Date | null }>(
    `${setsHolding(columns, hasRecord('changes'))} order by written_at desc nulls last, run_id desc, chunk desc`,
    [accountId, id],
  );
  return sets.flatMap(({ runId, changes, writtenAt }) =>
    unpackChanges(changes, (other) => other === id).map((change) => ({ ...change, runId, writtenAt })),
  );
}

/** Those that have changed the friend, or only confirmed their values. */
export function setsOfFriend(sql: Sql, accountId: number, id: string): Promise<ChunkRef[]> {
  const within = [hasRecord('changes'), hasRecord('confirmed'), hasRecord('confirmed', RECORD_SEPARATOR)];
  return sql.rows(setsHolding('run_id as "runId", chunk', within.join(' or ')), [accountId, id]);
}

/** Takes the friends out of a set, and passes every other record through `edit`. Gives the friends' records. */
export async function eraseFromSet(
  tx: Transaction,
  { runId, chunk }: ChunkRef,
  ids: string[],
  edit: (change: FriendChange) => FriendChange,
): Promise<FriendChange[]> {
  const where = 'where run_id = $1 and chunk = $2';
  const set = await tx.first<KeptSet & { confirmed: string }>(
    `select changes, confirmed from friendmap.change_set ${where} for update`,
    [runId, chunk],
  );
  if (!set) return [];
  const records = recordsIn(set);
  const kept = records.filter(({ id }) => !ids.includes(id)).map(edit);
  const idIn = (record: string): string => record.split(FIELD_SEPARATOR, 1).join();
  const confirmed = set.confirmed
    .split(RECORD_SEPARATOR)
    .filter((record) => record && !ids.includes(idIn(record)));
  await tx.run(
    `update friendmap.change_set set friends = $3, changes = $4, confirmed = $5, low_id = $6, high_id = $7,
       owed_ids = case when $3 = 0 then '{}'
                       when owed_ids is not null then array(select unnest(owed_ids) except select unnest($8::bigint[])) end
     ${where}`,
    [
      runId,
      chunk,
      kept.length,
      kept.map(packChange).join(RECORD_SEPARATOR),
      confirmed.join(RECORD_SEPARATOR),
      ...rangeOf([...kept.map(({ id }) => id), ...confirmed.map(idIn)]),
      ids,
    ],
  );

  await tx.run(`delete from friendmap.correction ${where} and friend_id = any($3::bigint[])`, [
    runId,
    chunk,
    ids,
  ]);
  for (const correction of recordsIn({ changes: await correctionsOf(tx, { runId, chunk }) })) {
    const edited = edit(correction);
    if (edited === correction) continue;
    const text = `update friendmap.correction set change = $4 ${where} and friend_id = $3`;
    await tx.run(text, [runId, chunk, correction.id, packChange(edited)]);
  }
  return records.filter(({ id }) => ids.includes(id));
}

/** Packed as a set's changes are. A correction may hold an old value whose own set has expired. */
export async function correctionsOf(sql: Sql, { runId, chunk }: ChunkRef): Promise<string> {
  const text = `select coalesce(string_agg(change, '${RECORD_SEPARATOR}'), '') as changes
                from friendmap.correction where run_id = $1 and chunk = $2`;
  return (await sql.one<{ changes: string }>(text, [runId, chunk])).changes;
}
