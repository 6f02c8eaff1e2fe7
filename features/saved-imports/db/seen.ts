// The versions of files that a watched folder has shown.
import type { Sql } from '../../../db/database.js';
import type { Arrival } from './files.js';

type Seen = Pick<Arrival, 'name' | 'stamp'>;

const LISTED = 'unnest($2::text[], $3::text[]) with ordinality listed (name, stamp, position)';

/** A name may be a customer's, and these rows are kept for good. */
function hashOf(name: string): string {
  return `encode(sha256(convert_to(${name}, 'utf8')), 'hex')`;
}

function valuesOf(savedId: number, files: Seen[]): unknown[] {
  return [savedId, files.map(({ name }) => name), files.map(({ stamp }) => stamp)];
}

export async function unseenAmong<File extends Seen>(
  sql: Sql,
  savedId: number,
  files: File[],
): Promise<File[]> {
  const unseen = await sql.rows<{ position: number }>(
    `select position from ${LISTED} where not exists (
       select from friendmap.seen_file seen where (saved_id, name_hash, seen.stamp) = ($1, ${hashOf('name')}, listed.stamp))`,
    valuesOf(savedId, files),
  );
  const positions = new Set(unseen.map(({ position }) => position));
  return files.filter((_, index) => positions.has(index + 1));
}

/** Gives the number of those that were new. Files that are passed over have yet to be read for their hash. */
export function markSeen(
  sql: Sql,
  savedId: number,
  files: Seen[],
  { passedOver = false } = {},
): Promise<number> {
  return sql.run(
    `insert into friendmap.seen_file (saved_id, name_hash, stamp, unread_name)
     select $1, ${hashOf('name')}, stamp, case when $4 then name end from ${LISTED} on conflict do nothing`,
    [...valuesOf(savedId, files), passedOver],
  );
}

/** In no order, so that one that takes too long holds up no other. */
export function unreadFiles(sql: Sql, savedId: number): Promise<Seen[]> {
  const text = `select unread_name as name, stamp from friendmap.seen_file
                where saved_id = $1 and unread_name is not null order by random()`;
  return sql.rows(text, [savedId]);
}

export async function noteBytes(
  sql: Sql,
  savedId: number,
  { name, stamp }: Seen,
  sha256: string | null,
): Promise<void> {
  await sql.run(
    'update friendmap.seen_file set sha256 = $4, unread_name = null where (saved_id, unread_name, stamp) = ($1, $2, $3)',
    [savedId, name, stamp, sha256],
  );
}

export function wasPassedOver(sql: Sql, savedId: number, sha256: string | null): Promise<boolean> {
  return sql.exists('select from friendmap.seen_file where saved_id = $1 and sha256 = $2', [savedId, sha256]);
}

/** For a file that was gone before it could be copied. If it comes back, it arrives anew. */
export async function dropArrival(sql: Sql, fileId: number): Promise<void> {
  await sql.run(
    `with gone as (delete from friendmap.saved_file where id = $1 and state = 'arrived' returning saved_id, origin)
     delete from friendmap.seen_file seen using gone
     where (seen.saved_id, name_hash, stamp) = (gone.saved_id, ${hashOf(`origin ->> 'name'`)}, origin ->> 'stamp')`,
    [fileId],
  );
}
