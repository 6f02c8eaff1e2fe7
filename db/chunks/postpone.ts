// Moves some friends of the current chunk into new chunks. That commits with its deletion, so no row is lost or doubled.
import type { Sql, Transaction } from '../database.js';
import { type ChunkRef, pagesOf } from './chunks.js';
import { type Field, packRecord, RECORD_SEPARATOR } from './packed.js';

/** Stands for one new chunk: friends who share this object go into it together. */
interface Later {
  /** Another transaction has locked them, so the chunk waits a little before its next try. */
  locked: boolean;
}

/** By the friend's id. */
export type Postponed = Map<string, Later>;

/** `friendOf` reads a staged row's friend. Rows of other friends count as done. */
export async function postpone(
  tx: Transaction,
  ref: ChunkRef,
  postponed: Postponed,
  friendOf: (fields: Field[]) => string | undefined,
): Promise<void> {
  if (postponed.size === 0) return;
  await rechunk(
    tx,
    ref,
    postponed,
    friendOf,
    pagesOf(tx, ref.runId, ref.chunk, undefined, (fields) => fields),
  );
}

/** For a run whose rows are only its friends' ids. */
export async function postponeIds(tx: Transaction, ref: ChunkRef, postponed: Postponed): Promise<void> {
  await rechunk(tx, ref, postponed, ([id]) => String(id), [Array.from(postponed.keys(), (id) => [id])]);
}

async function rechunk(
  tx: Transaction,
  from: ChunkRef,
  postponed: Postponed,
  friendOf: (fields: Field[]) => string | undefined,
  pages: AsyncIterable<Iterable<Field[]>> | Field[][][],
): Promise<void> {
  const chunks = new Map<Later, number>();
  for (const later of new Set(postponed.values())) chunks.set(later, await insertLaterChunk(tx, from, later));

  let number = 0;
  for await (const page of pages) {
    const entries = new Map<Later, string[]>();
    for (const fields of page) {
      const later = postponed.get(friendOf(fields) ?? '');
      if (!later) continue;
      const records = entries.get(later) ?? [];
      records.push(packRecord(fields));
      entries.set(later, records);
    }
    for (const [later, records] of entries) {
      await tx.run('insert into friendmap.page (run_id, chunk, number, entries) values ($1, $2, $3, $4)', [
        from.runId,
        chunks.get(later),
        number,
        records.join(RECORD_SEPARATOR),
      ]);
    }
    number++;
  }
}

/** The pause grows with the wait so far: a brief lock costs a tenth of a second, and a long one few tries. */
async function insertLaterChunk(
  tx: Transaction,
  { runId, chunk }: ChunkRef,
  { locked }: Later,
): Promise<number> {
  const added = await tx.one<{ number: number }>(
    `insert into friendmap.chunk (run_id, number, is_last, locked_since, not_before)
     select run_id, nextval('friendmap.added_chunk'), is_last,
       case when $3 then coalesce(locked_since, now()) end,
       case when $3 then clock_timestamp() + least(greatest((now() - locked_since) / 4, '100 ms'), '2 s') end
     from friendmap.chunk where run_id = $1 and number = $2
     returning number`,
    [runId, chunk, locked],
  );
  return added.number;
}

/** True if the run has nothing left but friends whom other transactions have locked. */
export function waitsForLockedFriend(sql: Sql, runId: number): Promise<boolean> {
  const text = `select from friendmap.chunk where run_id = $1
                having every(locked_since is not null or is_last) and min(locked_since) < now() - interval '1 second'`;
  return sql.exists(text, [runId]);
}
