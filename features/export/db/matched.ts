// The friends whom a job has matched, in its import and in any later run that has put its rows in.

import { FIELD_SEPARATOR, RECORD_SEPARATOR } from '../../../db/chunks/packed.js';
import type { Job } from '../../../db/cms/jobs.js';
import { isUnfinished } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { kindsWhere } from '../../../vocabulary/run-kinds.js';

interface ImportingRun {
  id: number;
  isPurged: boolean;
  /** Null if it has recorded only what it changed and confirmed, as runs before 0.3.0 did. */
  matched: number | null;
}

export function importingRuns(sql: Sql, jobId: number): Promise<ImportingRun[]> {
  return sql.rows(
    `select id, purged_at is not null as "isPurged",
       coalesce((select sum(count) from friendmap.matched where run_id = run.id),
         (select 0 where not exists (select from friendmap.change_set where run_id = run.id))) as matched
     from friendmap.run where job_id = $1 and kind = any($2)`,
    [jobId, kindsWhere(({ imports }) => imports)],
  );
}

/** A query for their `id`, each once. */
export function matchedIds(runs: ImportingRun[]): string {
  const idsOf = (chosen: ImportingRun[]): string => `'{${chosen.map(({ id }) => id)}}'::bigint[]`;
  return `select unnest(friends) as id from friendmap.matched where run_id = any(${idsOf(runs)})
          union
          select split_part(record, '${FIELD_SEPARATOR}', 1)::bigint from friendmap.change_set,
            string_to_table(changes || '${RECORD_SEPARATOR}' || confirmed, '${RECORD_SEPARATOR}') record
          where run_id = any(${idsOf(runs.filter(({ matched }) => matched === null))}) and record <> ''`;
}

export async function countMatched(sql: Sql, job: Job): Promise<number | null> {
  const runs = isUnfinished(job) ? [] : await importingRuns(sql, job.id);
  if (runs.length === 0 || runs.some(({ isPurged }) => isPurged)) return null;
  const [first, second] = runs.filter(({ matched }) => matched !== 0);
  if (!second) return first ? first.matched : 0;
  return (await sql.one<{ count: number }>(`select count(*) from (${matchedIds(runs)}) matched`)).count;
}
