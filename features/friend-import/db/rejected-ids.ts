import type { Sql } from '../../../db/database.js';
import { detailIds } from './friend-details.js';

/** A row that is no id, that LINE does not know, that the CMS refused, or that a stopped import did not reach. */
export interface RejectedId {
  /** The detail's, which is also the cursor for the next page. */
  id: string;
  /** Null if the detail's id is random, as the Go worker's are. */
  row: number | null;
  text: string;
  status: string;
  message: string | null;
}

const STREAMED_AT_ONCE = 5000;
const LOWEST_UUID = '00000000-0000-0000-0000-000000000000';

/** In file order. Details with random ids, such as the Go worker's, follow in no order. */
export async function rejectedIds(
  sql: Sql,
  importId: number,
  { limit, after }: { limit: number; after?: string },
): Promise<RejectedId[]> {
  const { low, high, rowOf } = detailIds(importId);
  const rejected = `select id, line_user_id as text, status, error_message as message
    from ${sql.cms('line_user_import_detail')}
    where import_id = $1::bigint and status in ('error_format', 'undefined', 'new')`;
  const isPastNumbered = after !== undefined && rowOf(after) === null;

  const page = isPastNumbered
    ? []
    : await sql.rows<Omit<RejectedId, 'row'>>(`${rejected} and id > $2 and id <= $3 order by id limit $4`, [
        importId,
        after ?? low,
        high,
        limit,
      ]);
  if (page.length < limit) {
    // `offset 0` keeps the planner from walking the primary key through every other import's details.
    const random = await sql.rows<Omit<RejectedId, 'row'>>(
      `select * from (${rejected} offset 0) detail where id not between $2 and $3 and id > $4 order by id limit $5`,
      [importId, low, high, isPastNumbered ? after : LOWEST_UUID, limit - page.length],
    );
    page.push(...random);
  }
  return page.map((detail) => ({ ...detail, row: rowOf(detail.id) }));
}

export async function* allRejectedIds(sql: Sql, importId: number): AsyncGenerator<RejectedId[]> {
  for (let after: string | undefined; ; ) {
    const page = await rejectedIds(sql, importId, { limit: STREAMED_AT_ONCE, after });
    if (page.length > 0) yield page;
    if (page.length < STREAMED_AT_ONCE) return;
    after = page.at(-1)?.id;
  }
}
