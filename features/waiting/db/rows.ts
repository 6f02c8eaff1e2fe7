// The waiting rows themselves.

import { copyField, copyInto, inBatches } from '../../../db/bulk.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Database, Transaction } from '../../../db/database.js';
import { packRow, unpackRow } from '../../../db/match/staged-rows.js';
import { createTable } from '../../../db/match/temporary.js';
import type { Run } from '../../../db/runs/runs.js';
import type { Overlap } from '../../../rules/changes/resemblance.js';
import type { Row } from '../../../rules/table.js';
import type { WaitingRow } from '../rules/waiting-rows.js';
import { addToSet, isMember } from './sets.js';

const ROWS_AT_ONCE = 5000;

/** SQL. Two accounts' hashes of one key differ, so the table of keys needs no account. */
export function hashOf(text: string, accountId: number): string {
  return `hashtextextended(${text}, ${accountId})`;
}

function hashesOf(texts: string, accountId: number): string {
  return `array(select distinct ${hashOf('text', accountId)} from string_to_table(${texts}, '${FIELD_SEPARATOR}') text)`;
}

/** Lists a file's waiting rows in `pg_temp.new_row`, and counts them. */
export async function listNewRows(tx: Transaction, batches: AsyncIterable<WaitingRow[]>): Promise<number> {
  await tx.run(
    'create temporary table new_row (number integer, keys text, adds text, cells text) on commit drop',
  );
  let count = 0;
  for await (const rows of batches) {
    count += rows.length;
    const lines = rows.map(
      ({ row, keys, adds }) =>
        `${row.number}\t${[keys.join(FIELD_SEPARATOR), adds, packRow(row)].map(copyField).join('\t')}\n`,
    );
    if (rows.length > 0) await copyInto(tx, 'pg_temp.new_row', [lines.join('')]);
  }
  return count;
}

/** Stores the listed rows that the account lacks, and makes all of them the run's. */
export async function keepNewRows(
  tx: Transaction,
  { id, accountId }: Run,
  { isOrdered }: { isOrdered: boolean },
): Promise<void> {
  // Two equal rows of one file are two purchases, so each has its place among its equals.
  const place = isOrdered ? `'#' || number` : 'row_number() over (partition by content)';
  await createTable(
    tx,
    'digested',
    `select *, md5(content || ${place})::uuid as digest
     from (select *, md5(concat_ws('${RECORD_SEPARATOR}', keys, cells)) collate "C" as content from pg_temp.new_row) listed`,
    'digest',
  );
  const known = `friendmap.waiting_row known where account_id = ${accountId}`;
  await tx.run(
    `with added as (
       insert into friendmap.waiting_row (account_id, digest, number, key_hashes, addition_hash, cells)
       select ${accountId}, digest, number, ${hashesOf('keys', accountId)}, ${hashOf('keys || adds', accountId)}, cells
       from pg_temp.digested where not exists (select from ${known} and known.digest = digested.digest) order by digest
       returning id, key_hashes)
     insert into friendmap.waiting_key select unnest(key_hashes), id from added order by 1`,
  );
  await addToSet(tx, id, `select id from ${known} and digest in (select digest from pg_temp.digested)`);
}

/** How the listed rows' additions overlap with those of each of these waits. */
export function overlapsOfNewRows(
  tx: Transaction,
  accountId: number,
  runIds: number[],
): Promise<(Overlap & { runId: number })[]> {
  return tx.rows(
    `with ours as (select ${hashOf('keys || adds', accountId)} as addition_hash, min(adds) as adds from pg_temp.new_row where adds is not null group by 1),
     theirs as (
       select distinct run_id, addition_hash from friendmap.waiting_row join friendmap.waiting_set own on ${isMember('id')}
       where account_id = $1 and addition_hash is not null and run_id = any($2))
     select run_id as "runId", (select count(*) from ours) as ours, count(*) as theirs, count(adds) as shared,
       coalesce(min(adds) < max(adds), false) as "amountsVary"
     from theirs left join ours using (addition_hash) group by run_id order by run_id desc`,
    [accountId, runIds],
  );
}

/** In the order of their files. Each is numbered anew, and has its id as a mark. */
export async function* readRows(tx: Transaction, ids: string): AsyncGenerator<Row[]> {
  const text = `select id, cells from friendmap.waiting_row where id = any(array(${ids})) order by number, id`;
  let number = 0;
  for await (const batch of inBatches<{ id: number; cells: string }>(tx, ROWS_AT_ONCE, text, [])) {
    yield batch.map(({ id, cells: packed }) => {
      const { cells, marks } = unpackRow(packed);
      return { number: ++number, cells, marks: { ...marks, waitingId: id } };
    });
  }
}

/** All the account's rows whose packed text passes, each with one of the imports that it waits for. */
export async function rowsThatPass(
  db: Database,
  accountId: number,
  passes: (text: string) => boolean,
): Promise<{ id: number; runId: number; row: Omit<Row, 'number'> }[]> {
  async function search(tx: Transaction): ReturnType<typeof rowsThatPass> {
    const found = new Map<number, string>();
    const text = 'select id, cells from friendmap.waiting_row where account_id = $1';
    for await (const batch of inBatches<{ id: number; cells: string }>(tx, ROWS_AT_ONCE, text, [accountId]))
      for (const { id, cells } of batch) if (passes(cells)) found.set(id, cells);
    const owned = await tx.rows<{ id: number; runId: number }>(
      `select id, max(run_id) as "runId" from unnest($1::bigint[]) id join friendmap.waiting_set own on ${isMember('id')} group by id`,
      [`{${[...found.keys()]}}`],
    );
    return owned.map((each) => ({ ...each, row: unpackRow(found.get(each.id) ?? '') }));
  }
  return db.transaction(search, { settings: { statement_timeout: '0' } });
}

/** Nothing of its earlier cells stays, not even their digest. */
export async function rewriteRow(
  tx: Transaction,
  accountId: number,
  id: number,
  row: Omit<Row, 'number'>,
  keys: string[],
): Promise<void> {
  await tx.run(
    'delete from friendmap.waiting_key where row_id = $1 and hash = any((select key_hashes from friendmap.waiting_row where id = $1)::bigint[])',
    [id],
  );
  await tx.run(
    `with rewritten as (
       update friendmap.waiting_row
       set cells = $2, key_hashes = ${hashesOf('$3', accountId)}, digest = gen_random_uuid(), addition_hash = null
       where id = $1 returning key_hashes)
     insert into friendmap.waiting_key select unnest(key_hashes), $1 from rewritten`,
    [id, packRow(row), keys.join(FIELD_SEPARATOR)],
  );
}
