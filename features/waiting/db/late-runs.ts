// The runs that hold late rows' changes, and what other imports have done to the same friends.

import { unpackConfirmations } from '../../../db/changes/change-sets.js';
import { STANDS, WHOLLY_UNDONE } from '../../../db/changes/imports.js';
import { changesInSets } from '../../../db/changes/owed.js';
import type { ChunkRef } from '../../../db/chunks/chunks.js';
import type { Sql, Transaction } from '../../../db/database.js';
import { indexesIn } from '../../../rules/changes/friend-change.js';
import type { Stored } from '../../../rules/changes/stored-values.js';
import type { Findings } from '../../../rules/columns/survey.js';
import type { Mapping, Plan } from '../../../rules/plan/plan.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import type { Wait } from './waits.js';

const SETS_AT_A_TIME = 10;
/** SQL about `run`, joined to `late_run`: the place of its file among the account's. */
const RANK = 'coalesce(import_run_id, run.id)';
const RUNS = 'friendmap.run left join friendmap.late_run on late_run.run_id = run.id';

export interface LateRun {
  id: number;
  firstChunk: number;
}

/** It reads the file as its import did, expires with it, and is never seen unfinished. */
export async function beginLateRun(
  tx: Transaction,
  importRunId: number,
  findings: Findings | null | undefined,
): Promise<LateRun> {
  const { id } = await tx.one<{ id: number }>(
    `with begun as (
       insert into friendmap.run (kind, job_id, account_id, requested_by, options, plan, state, finished_at)
       select 'late', job_id, account_id, requested_by, options - 'fixes', plan, 'finished', coalesce(finished_at, now())
       from friendmap.run where id = $1 returning id),
     staged as (
       insert into friendmap.staging (run_id, total, layout, findings)
       select id, 0, layout, $2 from begun, friendmap.staging where run_id = $1)
     insert into friendmap.late_run (run_id, import_run_id) select id, $1 from begun returning run_id as id`,
    [importRunId, JSON.stringify(findings)],
  );
  return { id, firstChunk: 0 };
}

export async function endWithImport(tx: Transaction, importRunId: number): Promise<void> {
  await tx.run(
    'update friendmap.run set finished_at = now() where id in (select run_id from friendmap.late_run where import_run_id = $1)',
    [importRunId],
  );
}

/** Oldest first. */
export function lateRunsOf(sql: Sql, importRunId: number): Promise<LateRun[]> {
  const text =
    'select run_id as id, next_chunk as "firstChunk" from friendmap.late_run where import_run_id = $1 order by run_id';
  return sql.rows(text, [importRunId]);
}

export async function noteChunksUsed(tx: Transaction, runId: number): Promise<void> {
  await tx.run(
    `update friendmap.late_run
     set next_chunk = greatest(next_chunk, (select max(number) + 1 from friendmap.chunk where run_id = $1)) where run_id = $1`,
    [runId],
  );
}

/** Those with chunks that a stopped catch-up has left. Their rows still wait. */
export async function lateRunsWithChunks(sql: Sql, accountId: number): Promise<number[]> {
  const runs = await sql.rows<{ id: number }>(
    `select id from friendmap.run where account_id = $1 and kind = 'late' and purged_at is null
       and exists (select from friendmap.chunk where run_id = run.id)`,
    [accountId],
  );
  return runs.map(({ id }) => id);
}

/** What one other run has given one friend's target. */
export interface Touch {
  friend: string;
  runId: number;
  rank: number;
  mapping: Mapping;
  /** Absent if it found the value there already. */
  change?: { from: Stored; to: Stored };
}

/**
 * Oldest first: by all late runs, and by the later imports that have a key which this one lacks. An import by the same
 * keys can have found one of these friends only under a key that they have since changed, and its sets are large.
 */
export async function touchesOf(
  sql: Sql,
  { runId, plan }: Wait,
  accountId: number,
  friends: string[],
): Promise<Touch[]> {
  const runs = await sql.rows<{ id: number; rank: number; plan: Plan }>(
    `select run.id, ${RANK} as rank, plan from ${RUNS}
     where account_id = $1 and (kind = 'late' or kind = 'import' and run.id > $2) and purged_at is null and plan is not null`,
    [accountId, runId],
  );
  const fields = keysOf(plan).map(keyField);
  const others = runs.filter(
    (other) =>
      indexesIn(other.plan.mappings, plan.mappings).some((index) => index >= 0) &&
      (other.id !== other.rank || keysOf(other.plan).some((key) => !fields.includes(keyField(key)))),
  );
  const byId = new Map(others.map((other) => [other.id, other]));
  const touches: Touch[] = [];
  function add(
    runId: number,
    friend: string,
    of: (index: number) => Pick<Touch, 'change'> | undefined,
  ): void {
    const { rank = 0, plan } = byId.get(runId) ?? {};
    plan?.mappings.forEach((mapping, index) => {
      const given = of(index);
      if (given) touches.push({ friend, runId, rank, mapping, ...given });
    });
  }

  const sets = await sql.rows<ChunkRef>(
    `select run_id as "runId", chunk from friendmap.change_set join friendmap.run on run.id = run_id
     where run_id = any($1) and exists (select from unnest($2::bigint[]) id (friend) where friend between low_id and high_id)
       and not ${WHOLLY_UNDONE} order by run_id`,
    [[...byId.keys()], `{${friends}}`],
  );
  const wanted = new Set(friends);
  for (let start = 0; start < sets.length; start += SETS_AT_A_TIME) {
    const some = sets.slice(start, start + SETS_AT_A_TIME);
    for (const owed of await changesInSets(sql, some, wanted)) {
      const { from, to } = owed.correction ?? owed;
      add(owed.runId, owed.id, (index) =>
        from[index] === to[index]
          ? undefined
          : { change: { from: from[index] ?? null, to: to[index] ?? null } },
      );
    }
    for (const { runId, confirmed } of await confirmationsInSets(sql, some))
      for (const [friend, indexes] of unpackConfirmations(confirmed))
        if (wanted.has(friend))
          add(runId, friend, (index) => (indexes.length === 0 || indexes.includes(index) ? {} : undefined));
  }
  return touches.sort((a, b) => a.runId - b.runId);
}

function confirmationsInSets(sql: Sql, sets: ChunkRef[]): Promise<{ runId: number; confirmed: string }[]> {
  return sql.rows(
    `select run_id as "runId", confirmed from unnest($1::bigint[], $2::integer[]) listed (run_id, chunk)
     join friendmap.change_set using (run_id, chunk) where confirmed <> ''`,
    [sets.map(({ runId }) => runId), sets.map(({ chunk }) => chunk)],
  );
}

/** Whether this run, or one with a higher id, has anything of the friends. Undo goes by the order of those ids. */
export async function isOvertaken(
  sql: Sql,
  late: LateRun,
  touches: Touch[],
  friends: string[],
): Promise<boolean> {
  if (touches.some(({ runId }) => runId >= late.id)) return true;
  const text = 'select from friendmap.memory where friend_id = any($2::bigint[]) and run_id >= $1 limit 1';
  return sql.exists(text, [late.id, `{${friends}}`]);
}

/** The purchases of which a later file is the truth. */
export function decidedLater(
  sql: Sql,
  { runId }: Wait,
  friends: string[],
): Promise<{ friend: string; target: string; ids: string[] }[]> {
  return sql.rows(
    `select friend_id::text as friend, target, array_agg(id) as ids
     from friendmap.memory left join friendmap.late_run using (run_id)
     where friend_id = any($2::bigint[]) and coalesce(import_run_id, run_id) > $1 group by friend_id, target`,
    [runId, `{${friends}}`],
  );
}

/** The mappings of later `exclusive` lists, which would have taken their items from anyone whom they did not name. */
export async function laterExclusiveLists(sql: Sql, { runId }: Wait, accountId: number): Promise<Mapping[]> {
  const runs = await sql.rows<{ plan: Plan }>(
    `select plan from friendmap.run join friendmap.staging on run_id = id
     where account_id = $1 and id > $2 and kind = 'import' and state <> 'open' and not cancelled and error is null
       and plan::jsonb @> '{"mappings": [{"exclusive": true}]}' and layout -> 'corrects' is null and ${STANDS}`,
    [accountId, runId],
  );
  return runs.flatMap(({ plan }) => plan.mappings.filter(({ exclusive }) => exclusive));
}
