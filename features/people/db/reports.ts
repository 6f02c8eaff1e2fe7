// Every column in which friendmap may have written a cell of a file, outside change sets and error logs.

import { isDeepStrictEqual } from 'node:util';
import type { Database, Sql } from '../../../db/database.js';
import { partsOf, type QuotingColumns } from '../../../runtime/features.js';
import { jobRunKinds } from '../../../vocabulary/run-kinds.js';

const OF_RUNS = 'from friendmap.run where account_id = $1';

const placesOf = (isOfJob: string, ofJobs: string): QuotingColumns[] => [
  {
    table: () => 'friendmap.run',
    id: 'id',
    belongs: 'account_id = $1',
    job: `case when ${isOfJob} then job_id end`,
    path: 'file_path',
    json: ['spec', 'plan', 'options', 'error', 'error_log_fault', 'result'],
  },
  {
    table: (sql) => sql.cms('import_mapping_job'),
    id: 'id',
    belongs: 'line_oa_id = $1::bigint',
    job: 'id',
    path: 'file_path',
    json: ['unique_key', 'mappings', 'stats', 'validation'],
    texts: ['file_name'],
  },
  {
    table: () => 'friendmap.job_note',
    id: 'job_id',
    belongs: `job_id in (select job.id ${ofJobs})`,
    job: 'job_id',
    path: `(select file_path ${ofJobs} and job.id = job_id)`,
    json: ['options', 'check_options'],
  },
  {
    table: () => 'friendmap.sent_fixes',
    id: 'id',
    belongs: `job_id in (select job.id ${ofJobs})`,
    job: 'job_id',
    path: `(select file_path ${ofJobs} and job.id = job_id)`,
    json: ['options'],
  },
  ...partsOf('personalData').flatMap(({ places = [] }) => places),
  // Last, as it is what tells a repeat which of the names above came from the person's row.
  {
    table: () => 'friendmap.staging',
    id: 'run_id',
    belongs: `run_id in (select id ${OF_RUNS})`,
    job: `(select job_id ${OF_RUNS} and id = run_id and ${isOfJob})`,
    json: ['layout'],
  },
];

export interface About {
  job: number | null;
  path: string | null;
}

type Edit = (value: unknown, about: About) => unknown;

/** Passes each value through `edit`, and gives the number of those that it changed. */
export async function editReports(db: Database, accountId: number, edit: Edit): Promise<number> {
  let changed = 0;
  const ofJobs = `from ${db.cms('import_mapping_job')} job where line_oa_id = $1::bigint`;
  for (const place of placesOf(`kind = any('{${jobRunKinds()}}')`, ofJobs)) {
    const text = `select ${place.id} as id, ${place.job} as job, ${place.path ?? 'null'} as path
                  from ${place.table(db)} where ${place.belongs} order by 1`;
    for (const row of await db.rows<About & { id: number }>(text, [accountId])) {
      const editRow = (value: unknown): unknown => edit(value, row);
      // Few rows change, so only those are read again under a lock.
      if ((await changesIn(db, place, row.id, editRow)).length > 0)
        changed += await rewrite(db, place, row.id, editRow);
    }
  }
  return changed;
}

async function changesIn(
  sql: Sql,
  { table, id, json, texts = [] }: QuotingColumns,
  rowId: number,
  edit: (value: unknown) => unknown,
  lock = '',
): Promise<[column: string, value: unknown][]> {
  const text = `select ${[...json, ...texts]} from ${table(sql)} where ${id} = $1::bigint ${lock}`;
  return Object.entries((await sql.first(text, [rowId])) ?? {}).flatMap(([column, value]) => {
    const edited = edit(value);
    return isDeepStrictEqual(edited, value)
      ? []
      : [[column, json.includes(column) ? JSON.stringify(edited) : edited]];
  });
}

function rewrite(
  db: Database,
  place: QuotingColumns,
  rowId: number,
  edit: (value: unknown) => unknown,
): Promise<number> {
  return db.transaction(
    async (tx) => {
      const changes = await changesIn(tx, place, rowId, edit, 'for no key update');
      for (const [column, value] of changes)
        await tx.run(`update ${place.table(tx)} set ${column} = $2 where ${place.id} = $1::bigint`, [
          rowId,
          value,
        ]);
      return changes.length;
    },
    { settings: { lock_timeout: '30s' } },
  );
}

/** A counter of faulty cells is named after its column. Once a run has finished, nothing reads those. */
export async function dropFaultCounters(sql: Sql, runId: number): Promise<void> {
  await sql.run(`delete from friendmap.tally where run_id = $1 and name like 'fault %'`, [runId]);
}

/** They quote the cells that decided how a column is read, and a delayed log does not need them. */
export async function dropFindings(sql: Sql, runId: number): Promise<void> {
  await sql.run('update friendmap.staging set findings = null where run_id = $1 and findings is not null', [
    runId,
  ]);
}
