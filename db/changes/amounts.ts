// How much earlier imports added to each friend, as their change sets say.

import type { Overlap } from '../../rules/changes/resemblance.js';
import { copyField, copyInto, textArray } from '../bulk.js';
import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../chunks/packed.js';
import type { Sql, Transaction } from '../database.js';
import { OLDEST_KEPT } from '../runs/retention.js';
import type { Run } from '../runs/runs.js';
import { isImport, WHOLLY_UNDONE } from './imports.js';
import { HAS_OWED } from './owed.js';

/** A run that added to a target, without ids or with them. */
export interface Addition {
  runId: number;
  jobId: number;
  target: string;
  /** The place of the target's mapping, among how many. */
  position: number;
  width: number;
  /** The origin of the first file. A job shares it with its error logs and its corrections. */
  family: string;
  isCorrection: boolean;
  /** It ended in the last 30 days. */
  isRecent: boolean;
  /** Its change sets are gone, and no undo took them back. */
  isPurged: boolean;
}

/** Those of the account's other runs, oldest first. */
export function additionsTo(sql: Sql, { id, accountId }: Run, targets: string[]): Promise<Addition[]> {
  return sql.rows(
    `select run.id as "runId", job_id as "jobId", target, place::integer - 1 as position,
       json_array_length(plan -> 'mappings') as width,
       first_value(coalesce(layout ->> 'corrects', layout ->> 'origin')) over (partition by job_id order by run.id) as family,
       layout -> 'isCorrection' is not null as "isCorrection",
       coalesce(finished_at > ${OLDEST_KEPT}, true) as "isRecent",
       purged_at is not null and not ${WHOLLY_UNDONE} as "isPurged"
     from friendmap.run join friendmap.staging on run_id = run.id,
       json_array_elements(plan -> 'mappings') with ordinality listed (mapping, place),
       concat('custom.', mapping -> 'target' ->> 'name') target
     where account_id = $1 and ${isImport()} and run.id <> $2
       and mapping ->> 'kind' = 'number' and mapping ->> 'mode' = 'add' and target = any($3)
     order by run.id`,
    [accountId, id, targets],
  );
}

const field = (place: string): string => `split_part(record, '${FIELD_SEPARATOR}', ${place})`;
const numberIn = (text: string): string => `case when ${text} ~ '^-?\\d' then ${text}::numeric else 0 end`;

/** SQL for the additions `$1`. A change that an undo has not taken back counts, whatever became of the rest of its job. */
const AMOUNTS = `
  select family, target, friend, sum(${numberIn(field('3 + width + position'))} - ${numberIn(field('3 + position'))}) as amount
  from json_to_recordset($1) addition ("runId" bigint, target text, position integer, width integer, family text)
  join friendmap.change_set on run_id = "runId" and ${HAS_OWED},
    string_to_table(changes, '${RECORD_SEPARATOR}') record, cast(${field('1')} as bigint) friend
  where owed_ids is null or friend = any(owed_ids)
  group by family, target, friend`;

/** Lists the friends to whom the run must add nothing more, with what they have got. */
export async function listAmountsBefore(
  tx: Transaction,
  runId: number,
  additions: Addition[],
): Promise<void> {
  if (additions.length === 0) return;
  await tx.run(
    `insert into friendmap.added_before (run_id, item, target, amount)
     select $2::bigint, 'amount ' || friend, target, sum(amount) from (
       select target, friend, amount from (${AMOUNTS}) kept where amount <> 0
       union all
       select target, unnest(friends), 'NaN' from friendmap.added where run_id = any($3)
     ) amounts group by target, friend`,
    [JSON.stringify(additions), runId, additions.flatMap(({ runId, isPurged }) => (isPurged ? runId : []))],
  );
}

/** Gives what `listAmountsBefore` listed for a friend's target, as text. */
export async function readAmountsBefore(
  sql: Sql,
  runId: number,
  friends: string[],
): Promise<(friend: string, target: string) => string | undefined> {
  const found = await sql.rows<{ name: string; amount: string }>(
    `select item || ' ' || target as name, amount from friendmap.added_before where run_id = $1 and item = any($2::text[])`,
    [runId, textArray(friends.map((friend) => `amount ${friend}`))],
  );
  const amounts = new Map(found.map(({ name, amount }) => [name, amount]));
  return (friend, target) => amounts.get(`amount ${friend} ${target}`);
}

export type OwnAmount = [friend: string, target: string, amount: string];

/** How what the run in hand would add overlaps with what each family has added. */
export async function overlapsWith(
  tx: Transaction,
  additions: Addition[],
  own: AsyncIterable<OwnAmount[]>,
): Promise<(Overlap & Pick<Addition, 'family' | 'target'>)[]> {
  await tx.run(
    'create temporary table own_amount (friend bigint, target text, amount numeric) on commit drop',
  );
  for await (const amounts of own) {
    const lines = amounts.map((fields) => `${fields.map(copyField).join('\t')}\n`);
    if (lines.length > 0) await copyInto(tx, 'pg_temp.own_amount', [lines.join('')]);
  }
  await tx.run('analyze pg_temp.own_amount');
  return tx.rows(
    `select family, target, ours, count(*) as theirs, count(own.friend) as shared,
       coalesce(min(own.amount) < max(own.amount), false) as "amountsVary"
     from (${AMOUNTS}) earlier
     left join pg_temp.own_amount own using (friend, target, amount)
     join (select target, count(*) as ours from pg_temp.own_amount group by target) counted using (target)
     where amount <> 0 group by family, target, ours`,
    [JSON.stringify(additions)],
  );
}
