import { clip } from '../../words/quoting.js';
import type { Sql } from '../database.js';
import { forgottenFriends } from '../forgotten.js';
import { cmsColumns } from './columns.js';

const LONGEST_NAME = 20;

/** How a message names each of these friends: `#31 (Ann)`, or the id alone. */
export async function friendNames(
  sql: Sql,
  accountId: number,
  ids: string[],
): Promise<(id: string) => string> {
  const hasNames =
    ids.length > 0 && (await cmsColumns(sql, 'line_user')).some(({ name }) => name === 'display_name');
  const text = `select id::text, display_name as name from ${sql.cms('line_user')}
                where line_oa_id + 0 = $1::bigint and id = any($2::bigint[]) and id not in (${forgottenFriends(accountId)})`;
  const friends = hasNames ? await sql.rows<{ id: string; name: string | null }>(text, [accountId, ids]) : [];
  const names = new Map(friends.map(({ id, name }) => [id, name && clip(name, LONGEST_NAME)]));
  return (id) => (names.get(id) ? `#${id} (${names.get(id)})` : `#${id}`);
}
