import { textArray } from '../../../db/bulk.js';
import type { Account } from '../../../db/cms/accounts.js';
import { type Written, writeInTime } from '../../../db/cms/write-in-time.js';
import type { Sql, Transaction } from '../../../db/database.js';
import type { Profiles } from '../rules/details.js';

/** An id in none of the three is a friend already, perhaps because the CMS has just added it. */
export interface NewFriends extends Pick<Written<unknown>, 'refused' | 'postponed'> {
  added: Set<string>;
}

// As a subquery for each id, this is an index probe even while the planner thinks the account empty.
function isFriend(sql: Sql, userId: string): string {
  return `(select true from ${sql.cms('line_user')} where line_oa_id = $1::bigint and user_id = ${userId} limit 1)`;
}

export async function notYetFriends(sql: Sql, accountId: number, userIds: string[]): Promise<string[]> {
  if (userIds.length === 0) return [];
  const strangers = await sql.rows<{ userId: string }>(
    `select listed as "userId" from unnest($2::text[]) with ordinality ids (listed, position)
     where ${isFriend(sql, 'listed')} is null order by position`,
    [accountId, textArray(userIds)],
  );
  return strangers.map(({ userId }) => userId);
}

/** One whom the database refuses, or for whom it would have to wait, stops no other. */
export async function insertFriends(
  tx: Transaction,
  account: Account,
  userIds: string[],
  profiles?: Profiles,
): Promise<NewFriends> {
  const { results, refused, postponed } = await writeInTime(tx, account.id, userIds, (some) =>
    insertStrangers(tx, account, some, profiles),
  );
  // The unique index also refuses a friend whom the CMS has added in the same moment.
  const strangers = new Set(await notYetFriends(tx, account.id, [...refused.keys()]));
  for (const userId of refused.keys()) if (!strangers.has(userId)) refused.delete(userId);
  return { added: new Set(results.flat()), refused, postponed };
}

/**
 * Gives the ids that were no friends and now are, or undefined if a trigger dropped one.
 * `on conflict do nothing` would pass off any other unique index's refusal as a friend who exists.
 */
async function insertStrangers(
  tx: Transaction,
  account: Account,
  userIds: string[],
  profiles?: Profiles,
): Promise<string[] | undefined> {
  const { listed, inserted } = await tx.one<{ listed: string | null; inserted: number }>(
    `with stranger as (
       select * from unnest($3::text[], $4::text[], $5::text[]) ids (listed, name, picture)
       where ${isFriend(tx, 'listed')} is null
     ), added as (
       insert into ${tx.cms('line_user')} (line_oa_id, organization_id, user_id, display_name, picture_url)
       select $1::bigint, $2, listed, name, picture from stranger returning 1
     )
     select string_agg(listed, ',') as listed, (select count(*) from added) as inserted from stranger`,
    [
      account.id,
      account.organizationId,
      textArray(userIds),
      profiles && userIds.map((id) => profiles.get(id)?.displayName),
      profiles && userIds.map((id) => profiles.get(id)?.pictureUrl),
    ],
  );
  const strangers = listed?.split(',') ?? [];
  if (inserted === strangers.length) return strangers;
  // A trigger that moves the row into a partition reports none either.
  return (await notYetFriends(tx, account.id, strangers)).length === 0 ? strangers : undefined;
}
