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
    names: ['file_path'],
  },
  {
    table: (sql) => sql.cms('import_mapping_job'),
    id: 'id',
    belongs: 'line_oa_id = $1::bigint',
    job: 'id',
    path: 'file_path',
    json: ['unique_key', 'mappings', 'stats', 'validation'],
    names: ['file_name'],
    isJobRow: true,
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

export interface About extends Pick<QuotingColumns, 'isJobRow'> {
  job: number | null;
  path: string | null;
  column?: string;
}

interface Edits {
  json(value: unknown, about: About): unknown;
  /** For a file's name. */
  name(text: string, about: About): string;
}

type EditCell = (column: string, value: unknown) => unknown;

/** Passes each value of the account, or of one job, through its edit. Gives the number of those that changed. */
export async function editReports(
  db: Database,
  accountId: number,
  edits: Edits,
  only?: number,
): Promise<number> {
  let changed = 0;
  const ofJobs = `from ${db.cms('import_mapping_job')} job where line_oa_id = $1::bigint`;
  for (const place of placesOf(`kind = any('{${jobRunKinds()}}')`, ofJobs)) {
    const text = `select ${place.id} as id, ${place.job} as job, ${place.path ?? 'null'} as path from ${place.table(db)}
                  where ${place.belongs} and ($2::bigint is null or ${place.job} = $2) order by 1`;
    for (const row of await db.rows<About & { id: number }>(text, [accountId, only])) {
      const edit: EditCell = (column, value) => {
        const about = { ...row, column, isJobRow: place.isJobRow };
        return place.json.includes(column)
          ? edits.json(value, about)
          : value && edits.name(String(value), about);
      };
      // Few rows change, so only those are read again under a lock.
      if ((await changesIn(db, place, row.id, edit)).length > 0)
        changed += await rewrite(db, place, row.id, edit);
    }
  }
  return changed;
}

async function changesIn(
  sql: Sql,
  { table, id, json, names = [] }: QuotingColumns,
  rowId: number,
  edit: EditCell,
  lock = '',
): Promise<[column: string, value: unknown][]> {
  const text = `select ${[...json, ...names]} from ${table(sql)} where ${id} = $1::bigint ${lock}`;
  return Object.entries((await sql.first(text, [rowId])) ?? {}).flatMap(([column, value]) => {
    const edited = edit(column, value);
    return isDeepStrictEqual(edited, value)
      ? []
      : [[column, json.includes(column) ? JSON.stringify(edited) : edited]];
  });
}

function rewrite(db: Database, place: QuotingColumns, rowId: number, edit: EditCell): Promise<number> {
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
    { settings: { lock_timeout: '1s' } },
  );
}

/** A counter of faulty cells is named after its column. Once a run has finished, nothing reads those. */
export async function dropFaultCounters(sql: Sql, jobId: number): Promise<void> {
  await sql.run(
    `delete from friendmap.tally
     where name like 'fault %' and run_id in (select id from friendmap.run where job_id = $1 and kind = any($2))`,
    [jobId, jobRunKinds()],
  );
}
