// Which of an import's faulty rows later imports have put right.

import type { Origin } from '../../rules/table.js';
import type { Correction } from '../../vocabulary/views.js';
import { STANDS } from '../changes/imports.js';
import type { Sql, Transaction } from '../database.js';
import { findRun, type Run } from '../runs/runs.js';

/** Rows by their numbers in the tables that they first came from. */
export class RowList {
  readonly byOrigin = new Map<string, number[]>();

  add({ file, row }: Origin): void {
    const rows = this.byOrigin.get(file);
    if (rows) rows.push(row);
    else this.byOrigin.set(file, [row]);
  }
}

/** `faulty` rows are left to correct, and `retried` ones came in an error log. */
export async function saveRowList(
  tx: Transaction,
  runId: number,
  kind: 'faulty' | 'retried',
  { byOrigin }: RowList,
): Promise<void> {
  const text = 'insert into friendmap.row_list (run_id, kind, origin, row_numbers) values ($1, $2, $3, $4)';
  for (const [origin, rows] of byOrigin) await tx.run(text, [runId, kind, origin, `{${rows}}`]);
}

/** For rows that have left the account's logs, so that nobody can correct them any more. */
export async function dropFaultyRows(sql: Sql, accountId: number, { byOrigin }: RowList): Promise<void> {
  const text = `update friendmap.row_list set row_numbers = array(select unnest(row_numbers) except select unnest($3::integer[]))
                where kind = 'faulty' and origin = $2 and row_numbers && $3
                  and run_id in (select id from friendmap.run where account_id = $1)`;
  for (const [origin, rows] of byOrigin) await sql.run(text, [accountId, origin, `{${rows}}`]);
}

interface CorrectingRun {
  id: number;
  jobId: number;
  at: Date;
  /** A log's rows are known by their notes. Any other file stands for the first one, unless it is shorter. */
  form: 'log' | 'whole' | 'part';
}

/** Oldest first, and only those that ran to their end. Every log and copy names the first file, however it came about. */
function correctingRuns(sql: Sql, run: Run): Promise<CorrectingRun[]> {
  return sql.rows(
    `with family as (select coalesce(layout ->> 'corrects', layout ->> 'origin') as origin
                     from friendmap.staging where run_id = $2)
     select run.id, run.job_id as "jobId", run.began_at as at,
       case when exists (select from friendmap.row_list where run_id = run.id and kind = 'retried') then 'log'
            when staging.total >= (select max(total) from friendmap.run first join friendmap.staging on run_id = first.id
                                   where first.account_id = $1 and layout ->> 'origin' = family.origin) then 'whole'
            else 'part' end as form
     from family, friendmap.run join friendmap.staging on staging.run_id = run.id
     where run.account_id = $1 and run.kind = 'import' and run.id > $2 and run.job_id <> $3
       and run.state = 'finished' and not run.cancelled and run.error is null
       and staging.layout ->> 'corrects' = family.origin and ${STANDS}
     order by run.id`,
    [run.accountId, run.id, run.jobId],
  );
}

/** A whole file takes the place of all before it, so the rows left are then among its own. */
function sinceLastWhole(run: Run, later: CorrectingRun[]): { holder: number; after: CorrectingRun[] } {
  const at = later.findLastIndex(({ form }) => form === 'whole');
  return { holder: later[at]?.id ?? run.id, after: later.slice(at + 1) };
}

const listed = (kind: string, runs: string): string =>
  `select run_id, origin, unnest(row_numbers) as number from friendmap.row_list where kind = '${kind}' and run_id = ${runs}`;

/** The faulty rows of run `$1` that none of the runs `$2` has tried again and found sound. */
const LEFT = `
  select origin, number from (${listed('faulty', '$1')}) faulty
  except select origin, number from (${listed('retried', 'any($2)')} except ${listed('faulty', 'any($2)')}) sound`;

export async function correctionOf(sql: Sql, run: Run): Promise<Correction | null> {
  const later = await correctingRuns(sql, run);
  const last = later.at(-1);
  if (!last) return null;
  const { holder, after } = sinceLastWhole(run, later);
  const { faulty, left } = await sql.one<{ faulty: number; left: number }>(
    `select (select count(*) from (${listed('faulty', '$3')}) own) as faulty, (select count(*) from (${LEFT}) rest) as left`,
    [holder, after.map(({ id }) => id), run.id],
  );
  const isKnown = faulty > 0 && (left === 0 || after.every(({ form }) => form === 'log'));
  const rows = isKnown ? { corrected: Math.max(0, faulty - left), left } : null;
  return { jobId: last.jobId, at: last.at, rows };
}

/** The run whose error log holds the rows that are still to correct, and the test for them. */
export async function rowsLeftOf(
  sql: Sql,
  run: Run,
): Promise<{ holder: Run; isLeft(origin: Origin | undefined): boolean }> {
  const { holder, after } = sinceLastWhole(run, await correctingRuns(sql, run));
  const sound = await sql.rows<{ origin: string; numbers: number[] }>(
    `select origin, array_agg(number) as numbers
     from (${listed('retried', 'any($1)')} except ${listed('faulty', 'any($1)')}) sound group by origin`,
    [after.map(({ id }) => id)],
  );
  const corrected = new Map(sound.map(({ origin, numbers }) => [origin, new Set(numbers)]));
  return {
    holder: (await findRun(sql, holder)) ?? run,
    isLeft: (origin) => !origin || !corrected.get(origin.file)?.has(origin.row),
  };
}
