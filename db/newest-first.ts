import type { Sql } from './database.js';

export interface IdRange {
  limit: number;
  before?: number;
}

/** Among imports: a part of the file's name, and the times between which it was made. */
export interface Search {
  name?: string;
  from?: string;
  to?: string;
}

/** As `newestFirst`, for a table with `file_name` and `created_at`. */
export function newestFound<Row extends object>(
  sql: Sql,
  query: string,
  owner: number,
  { before, limit, name, from, to }: IdRange & Search,
): Promise<Row[]> {
  const text = `${query} and ($2::bigint is null or id < $2)
    and ($4::text is null or strpos(lower(file_name), lower($4)) > 0)
    and ($5::timestamptz is null or created_at >= $5) and ($6::timestamptz is null or created_at < $6)
    order by id desc limit $3`;
  return sql.rows(text, [owner, before, limit, name, from, to]);
}

/** One page of a list. `query` ends in its `where` clause, in which `$1` is the list's `owner`. */
export function newestFirst<Row extends object>(
  sql: Sql,
  query: string,
  owner: number,
  { before, limit }: IdRange,
  id = 'id',
): Promise<Row[]> {
  const text = `${query} and ($2::bigint is null or ${id} < $2) order by ${id} desc limit $3`;
  return sql.rows(text, [owner, before, limit]);
}
