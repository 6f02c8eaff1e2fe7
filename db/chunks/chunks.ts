import { setTimeout as sleep } from 'node:timers/promises';
import type { Tally } from '../../rules/stats.js';
import type { Database, Sql, Transaction } from '../database.js';
import { whileOpen } from '../runs/fence.js';
import { addToTally } from '../runs/tally.js';
import { type Field, RECORD_SEPARATOR, unpackRecords } from './packed.js';

export interface ChunkRef {
  runId: number;
  chunk: number;
}

/** How long a lane sleeps when all remaining chunks are postponed until later. */
const REST_MS = 100;

/** A long row counts as one more row for each of this many bytes, which bounds a chunk's size in bytes too. */
const BYTES_PER_ROW = 2048;

/** Small chunks hold their locks briefly, but each costs a few milliseconds, which adds up in a large file. */
export function usualChunkSize(totalRows: number): number {
  return Math.min(Math.max(Math.round(totalRows / 200), 500), 2500);
}

/**
 * Cuts rows into chunks. `source` is a query that gives each row's `entry`, a packed record, and its `place`.
 * Chunks follow the order of places, and rows with the same place meet in one chunk.
 *
 * It takes one sort and one window; a second window would cost 0.4 s for a million rows. `place_end` is the sum of the
 * weights up to the last row of a place, and gives the chunk, so a place is never cut. `within` counts the rows of one
 * place, and gives the page, so a place with a million rows is still read in small pieces. With a size of 2:
 *
 *     place       A  B  B  B  C  D
 *     place_end   1  4  4  4  5  6
 *     within      0  0  1  2  0  0
 *     chunk       0  1  1  1  2  2     (place_end - 1) / size
 *     page        0  0  0  1  0  0     within * weight / size
 */
export async function cutIntoChunks(
  tx: Transaction,
  runId: number,
  chunkSize: number,
  source: { text: string; values: unknown[] },
  firstChunk = 0,
): Promise<void> {
  const [run, size] = [`$${source.values.length + 1}`, `$${source.values.length + 2}`];
  const weight = `octet_length(entry) / ${BYTES_PER_ROW} + 1`;
  await tx.run(
    `insert into friendmap.page (run_id, chunk, number, entries)
     select ${run}, ${firstChunk} + (place_end - 1) / ${size}, within * (${weight}) / ${size}, string_agg(entry, '${RECORD_SEPARATOR}')
     from (
       select entry, sum(${weight}) over by_place as place_end, row_number() over by_place - rank() over by_place as within
       from (${source.text}) source
       window by_place as (order by place)
     ) placed
     group by 2, 3`,
    [...source.values, runId, chunkSize],
  );
  await tx.run(
    'insert into friendmap.chunk select distinct run_id, chunk from friendmap.page where run_id = $1',
    [runId],
  );
}

export async function chunksLeft(sql: Sql, runId: number): Promise<number> {
  return (await sql.one<{ count: number }>('select count(*) from friendmap.chunk where run_id = $1', [runId]))
    .count;
}

export async function nextChunk(sql: Sql, runId: number): Promise<number | undefined> {
  const text =
    'select number from friendmap.chunk where run_id = $1 order by not_before nulls first, number limit 1';
  return (await sql.first<{ number: number }>(text, [runId]))?.number;
}

/** Gives a chunk's entries a page at a time, in no order. `signal` can end a chunk of many pages early. */
export async function* pagesOf<Entry>(
  sql: Sql,
  runId: number,
  chunk: number,
  signal: AbortSignal | undefined,
  read: (fields: Field[]) => Entry,
): AsyncGenerator<Iterable<Entry>> {
  for (let after = -1; ; signal?.throwIfAborted()) {
    const pages = await sql.rows<{ number: number; entries: string }>(
      `select number, entries from friendmap.page
       where run_id = $1 and chunk = $2 and number > $3 order by number limit 2`,
      [runId, chunk, after],
    );
    for (const page of pages) yield unpackRecords(page.entries, read);
    if (!pages[1]) return;
    after = pages[1].number;
  }
}

/** A committed chunk gives its counters. */
export type ChunkAttempt = Tally | 'none_left' | 'busy' | 'closed';

/**
 * Takes a chunk (any, or just `only`), does `work` on it and marks it done, all in one transaction.
 * Exactly once rests on this: a repeated or a late attempt finds the chunk gone.
 * `during` is the run that must be open meanwhile, if that is not the chunk's own.
 */
export async function commitChunk(
  db: Database,
  { runId, only, during = runId }: { runId: number; only?: number; during?: number },
  work: (tx: Transaction, chunk: number, isLast: boolean) => Promise<Tally>,
): Promise<ChunkAttempt> {
  const attempt = await whileOpen(db, during, async (tx) => {
    // If other lanes hold all the remaining chunks, wait: one of them may roll back.
    const taken = (await takeChunk(tx, runId, only, 'skip locked')) ?? (await takeChunk(tx, runId, only, ''));
    // Ask in a new statement, whose snapshot has any chunks that those lanes added while this one waited.
    if (!taken)
      return (await tx.exists(`select ${OF_RUN} limit 1`, [runId, only])) ? 'none_due' : 'none_left';
    const { number: chunk, isLast } = taken;
    const tally = await work(tx, chunk, isLast);
    await tx.run(
      `with pages as (delete from friendmap.page where run_id = $1 and chunk = $2)
       delete from friendmap.chunk where run_id = $1 and number = $2`,
      [runId, chunk],
    );
    await addToTally(tx, runId, chunk, tally);
    return tally;
  });
  return attempt === 'none_due' ? sleep(REST_MS, 'busy') : attempt;
}

const OF_RUN = 'from friendmap.chunk where run_id = $1 and ($2::integer is null or number = $2)';

function takeChunk(
  tx: Transaction,
  runId: number,
  only: number | undefined,
  waiting: 'skip locked' | '',
): Promise<{ number: number; isLast: boolean } | undefined> {
  return tx.first(
    `select number, is_last as "isLast" ${OF_RUN} and (not_before is null or not_before <= now())
       and (not is_last or not exists (select from friendmap.chunk where run_id = $1 and not is_last))
     order by number limit 1 for update ${waiting}`,
    [runId, only],
  );
}
