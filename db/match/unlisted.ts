// The friends who hold the items of an `exclusive` list, though its file does not name them.

import pg from 'pg';
import type { Plan } from '../../rules/plan/plan.js';
import { Tally } from '../../rules/stats.js';
import { LOOKALIKE } from '../../rules/text.js';
import { RECORD_SEPARATOR } from '../chunks/packed.js';
import type { Transaction } from '../database.js';
import { forgottenFriends } from '../forgotten.js';
import type { Run } from '../runs/runs.js';
import { addToTally } from '../runs/tally.js';
import { FRIENDS_NAMED } from './several-keys.js';

/** Puts them into chunks that come last. It counts as `holders` all who have the items, named or not. */
export async function stageUnlisted(
  tx: Transaction,
  { id, accountId }: Run,
  plan: Plan,
  chunkSize: number,
): Promise<void> {
  const holds = plan.mappings
    .filter(({ exclusive }) => exclusive)
    .map(({ target, value }) => {
      const list = `custom_attribute -> ${pg.escapeLiteral(target.name)}`;
      const items = (value as string[]).map((item) => pg.escapeLiteral(item));
      // An item in a spelling that only looks the same is for the rules to tell.
      return `jsonb_typeof(${list}) = 'array' and (${list} ?| array[${items}] or (${list})::text ~ '${LOOKALIKE.source}')`;
    });
  const counted = await tx.one<{ holders: number }>(
    `with holder as (
       select id::bigint from ${tx.cms('line_user')} where line_oa_id = $2::bigint and (${holds.join(' or ')})
         and id not in (${forgottenFriends(accountId)})
     ), unlisted as (
       select id, (row_number() over (order by id) - 1) / $3 as part
       from (select id from holder except select id from (${FRIENDS_NAMED}) named) others
     ), listed as (
       insert into friendmap.page (run_id, chunk, number, entries)
       select $1, nextval('friendmap.added_chunk'), 0, string_agg(id::text, '${RECORD_SEPARATOR}') from unlisted group by part
       returning chunk
     ), chunks as (insert into friendmap.chunk (run_id, number, is_last) select $1, chunk, true from listed)
     select count(*) as holders from holder`,
    [id, accountId, chunkSize],
  );
  const tally = new Tally();
  tally.add('holders', counted.holders);
  await addToTally(tx, id, 0, tally);
}
