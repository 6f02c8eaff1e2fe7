// A few friends' attributes, for a proposal to learn from.

import type { Sql } from '../../../db/database.js';
import type { CustomValues } from '../rules/key-candidates.js';

const SAMPLED_FRIENDS = 500;

/** By friend id. Without `ids`, those of whichever friends Postgres reaches first. */
export async function attributesOfFriends(
  sql: Sql,
  accountId: number,
  ids?: string[],
): Promise<Map<string, CustomValues>> {
  const friends = await sql.rows<{ id: string; stored: CustomValues | null }>(
    `select id::text, custom_attribute as stored from ${sql.cms('line_user')}
     where line_oa_id = $1::bigint ${ids ? 'and id = any($2::bigint[])' : 'limit $2'}`,
    [accountId, ids ?? SAMPLED_FRIENDS],
  );
  return new Map(friends.map(({ id, stored }) => [id, stored ?? {}]));
}
