// The versions of files that a watched folder has shown.
import type { Sql } from '../../../db/database.js';
import type { Arrival } from './files.js';

type Seen = Pick<Arrival, 'name' | 'stamp'>;

const LISTED = 'unnest($2::text[], $3::text[]) with ordinality listed (name, stamp, position)';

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
       select from friendmap.seen_file seen where (seen.saved_id, seen.name, seen.stamp) = ($1, listed.name, listed.stamp))`,
    valuesOf(savedId, files),
  );
  const positions = new Set(unseen.map(({ position }) => position));
  return files.filter((_, index) => positions.has(index + 1));
}

/** Gives the number of those that were new. */
export function markSeen(sql: Sql, savedId: number, files: Seen[]): Promise<number> {
  const text = `insert into friendmap.seen_file select $1, name, stamp from ${LISTED} on conflict do nothing`;
  return sql.run(text, valuesOf(savedId, files));
}

/** For a file that was gone before it could be copied. If it comes back, it arrives anew. */
export async function dropArrival(sql: Sql, fileId: number): Promise<void> {
  await sql.run(
    `with gone as (delete from friendmap.saved_file where id = $1 and state = 'arrived' returning saved_id, origin)
     delete from friendmap.seen_file seen using gone
     where (seen.saved_id, seen.name, seen.stamp) = (gone.saved_id, origin ->> 'name', origin ->> 'stamp')`,
    [fileId],
  );
}
