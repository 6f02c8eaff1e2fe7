// What each chunk of an import or an undo did to its friends. Every record begins with the friend's id.
//
// `changes`:   id, container, the old values, the new values.
// `confirmed`: id, then the indexes of the mappings that gave a value which changed nothing. An id alone means all.

import { changeOf, type FriendChange } from '../../rules/changes/friend-change.js';
import type { Edit, Stored } from '../../rules/changes/stored-values.js';
import type { ChunkRef } from '../chunks/chunks.js';
import {
  FIELD_SEPARATOR,
  type Field,
  packRecord,
  RECORD_SEPARATOR,
  unpackRecords,
} from '../chunks/packed.js';
import type { Sql, Transaction } from '../database.js';

export interface ChunkWork {
  edits: Edit[];
  /** The ids of the friends who matched and needed no edit. */
  unchanged: string[];
  /** What the file gave the friend for each mapping, or undefined where it gave nothing. */
  given: (id: string) => readonly unknown[];
}

export async function saveChangeSet(
  tx: Transaction,
  { runId, chunk }: ChunkRef,
  work: ChunkWork,
): Promise<void> {
  const { edits, unchanged } = work;
  if (edits.length + unchanged.length === 0) return;
  await tx.run(
    `insert into friendmap.change_set (run_id, chunk, friends, changes, confirmed, low_id, high_id, owed_ids)
     values ($1, $2, $3, $4, $5, $6, $7, case when $3 = 0 then '{}'::bigint[] end)`,
    [
      runId,
      chunk,
      edits.length,
      edits.map((edit) => packChange(changeOf(edit))).join(RECORD_SEPARATOR),
      confirmations(work).join(RECORD_SEPARATOR),
      ...rangeOf([...edits.map(({ friend }) => friend.id), ...unchanged]),
    ],
  );
}

function confirmations({ edits, unchanged, given }: ChunkWork): string[] {
  const records: string[] = [];
  function confirm(id: string, values: readonly unknown[]): void {
    if (values.some((value) => value !== undefined)) records.push(id + confirmedIndexes(values));
  }
  for (const id of unchanged) confirm(id, given(id));
  for (const { friend, values } of edits) {
    if (!values.includes(undefined)) continue;
    confirm(
      friend.id,
      given(friend.id).map((value, index) => (values[index] === undefined ? value : undefined)),
    );
  }
  return records;
}

/** What follows the id in a record of `confirmed`. `values` has one for each mapping: undefined if not confirmed. */
export function confirmedIndexes(values: readonly unknown[]): string {
  if (!values.includes(undefined)) return '';
  return values.map((value, index) => (value === undefined ? '' : FIELD_SEPARATOR + index)).join('');
}

/** The lowest and the highest of the ids. */
export function rangeOf(ids: Iterable<string>): [bigint | undefined, bigint | undefined] {
  let [low, high]: (bigint | undefined)[] = [];
  for (const text of ids) {
    const id = BigInt(text);
    if (low === undefined || id < low) low = id;
    if (high === undefined || id > high) high = id;
  }
  return [low, high];
}

export function packChange({ id, container, from, to }: FriendChange): string {
  return packRecord([id, container, ...from, ...to]);
}

/** Only the records of wanted friends are unpacked. */
export function unpackChanges(changes: string, isWanted: (id: string) => boolean): FriendChange[] {
  const wanted = changes
    .split(RECORD_SEPARATOR)
    .filter((record) => isWanted(record.slice(0, record.indexOf(FIELD_SEPARATOR))));
  return [...unpackRecords(wanted.join(RECORD_SEPARATOR), toChange)];
}

function toChange(fields: Field[]): FriendChange {
  const stored = fields as Stored[];
  const middle = 1 + fields.length / 2;
  return {
    id: String(stored[0]),
    container: stored[1] ?? null,
    from: stored.slice(2, middle),
    to: stored.slice(middle),
  };
}

/** For each friend, the indexes of the mappings that were confirmed. An empty list means all of them. */
export function unpackConfirmations(confirmed: string): Map<string, number[]> {
  return new Map(unpackRecords(confirmed, ([id, ...indexes]) => [String(id), indexes.map(Number)] as const));
}

export interface KeptSet extends ChunkRef {
  /** Packed. */
  changes: string;
}

const EVERYONE = (): boolean => true;

/** One at a time, in the order of their chunks. */
export async function* setsOfRun(sql: Sql, runId: number): AsyncGenerator<KeptSet> {
  const text = `select run_id as "runId", chunk, changes from friendmap.change_set
                where run_id = $1 and chunk > $2 and friends > 0 order by chunk limit 1`;
  for (
    let set = await sql.first<KeptSet>(text, [runId, -1]);
    set;
    set = await sql.first(text, [runId, set.chunk])
  )
    yield set;
}

export function recordsIn({ changes }: Pick<KeptSet, 'changes'>): FriendChange[] {
  return unpackChanges(changes, EVERYONE);
}
