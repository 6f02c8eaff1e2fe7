import type { Sql } from './database.js';

export interface IdRange {
  limit: number;
  before?: number;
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
