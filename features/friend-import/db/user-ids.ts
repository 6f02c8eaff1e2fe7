// A friend import's staged rows. Each is a record of its number, `valid` or nothing, its text, and
// sometimes its flaw and its position.

import { copyField, copyInto, copyLines } from '../../../db/bulk.js';
import { type ChunkRef, cutIntoChunks, pagesOf } from '../../../db/chunks/chunks.js';
import { packRecord } from '../../../db/chunks/packed.js';
import { type Postponed, postpone } from '../../../db/chunks/postpone.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { ListedId } from '../../../rules/user-ids.js';

/** Inside the staging transaction. Gives their number. */
export async function loadListedIds(tx: Transaction, batches: AsyncIterable<ListedId[]>): Promise<number> {
  await tx.run(
    'create temporary table id_row (number integer, key text collate "C", entry text) on commit drop',
  );
  let number = 0;
  const lines = copyLines(batches, ({ row, position, text, flaw }) => {
    const fields = [String(row), flaw ? '' : 'valid', text];
    if (flaw || position > 0) fields.push(flaw ?? '', String(position));
    number++;
    // Each flawed row has its own key: a million blank ones in one chunk would keep its new friends locked for long.
    return `${number}\t${flaw ? number : text}\t${copyField(packRecord(fields))}`;
  });
  await copyInto(tx, 'pg_temp.id_row', lines);
  return number;
}

/** The rows of one id meet in one chunk. In the order of ids, inserts are quickest. */
export function idsIntoChunks(
  tx: Transaction,
  runId: number,
  chunkSize: number,
  order: 'file' | 'id',
): Promise<void> {
  const place = order === 'id' ? 'key' : 'min(number) over (partition by key)';
  return cutIntoChunks(tx, runId, chunkSize, {
    text: `select ${place} as place, entry from pg_temp.id_row`,
    values: [],
  });
}

export function listedIds(
  sql: Sql,
  runId: number,
  chunk: number,
  signal: AbortSignal,
): AsyncIterable<Iterable<ListedId>> {
  return pagesOf(sql, runId, chunk, signal, ([row, valid, text, flaw = 'no_id', position = 0]) => ({
    row: Number(row),
    position: Number(position),
    text: String(text),
    flaw: valid ? undefined : (flaw as ListedId['flaw']),
  }));
}

/** Leaves the rows of these ids to a later chunk. */
export function postponeRows(tx: Transaction, at: ChunkRef, postponed: Postponed): Promise<void> {
  return postpone(tx, at, postponed, ([, valid, text]) => (valid ? String(text) : undefined));
}

/** Every row that no chunk has done yet, a page at a time. */
export async function* idsLeft(sql: Sql, runId: number, signal: AbortSignal): AsyncGenerator<ListedId[]> {
  const text = 'select number from friendmap.chunk where run_id = $1 order by number';
  for (const { number } of await sql.rows<{ number: number }>(text, [runId])) {
    signal.throwIfAborted();
    for await (const page of listedIds(sql, runId, number, signal)) yield [...page];
  }
}
