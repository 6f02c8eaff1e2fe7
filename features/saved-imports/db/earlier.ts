// What a saved import's earlier files were like, for its guards.

import type { Sql } from '../../../db/database.js';
import type { Status } from '../rules/statuses.js';
import type { Profiled } from '../rules/swaps.js';
import { FILE_STANDS, UNDONE } from './gone-in.js';

const STAGED_FILES = `friendmap.saved_file file
  join friendmap.run imported on imported.kind = 'import' and imported.job_id = file.job_id
  join friendmap.staging on staging.run_id = imported.id
  where file.saved_id = $1 and file.went_in_at is not null`;

/** The last file that stands, and has these bytes or is this job's. */
export async function standingJob(
  sql: Sql,
  savedId: number,
  { sha256, jobId }: { sha256: string | null; jobId?: number },
): Promise<number | undefined> {
  const file = await sql.first<{ jobId: number }>(
    `select job_id as "jobId" from friendmap.saved_file file
     where saved_id = $1 and (sha256 = $2 or job_id = $3) and ${FILE_STANDS} order by id desc limit 1`,
    [savedId, sha256, jobId],
  );
  return file?.jobId;
}

/** Of the files that went in. One that was dropped for its status has not made that known. */
export function earlierStatuses(sql: Sql, savedId: number): Promise<Status[]> {
  return sql.rows(
    `select distinct listed ->> 'column' as "column", status ->> 'value' as value
     from (select layout::json from ${STAGED_FILES}) staged,
       json_array_elements(layout -> 'statuses') listed, json_array_elements(listed -> 'values') status`,
    [savedId],
  );
}

export function profileOfRun(sql: Sql, runId: number): Promise<Profiled | undefined> {
  const text = 'select layout, profile from friendmap.staging where run_id = $1 and profile is not null';
  return sql.first(text, [runId]);
}

/** Of the last good file that had rows enough for one. The saved job's counts even if it is undone. */
export function lastProfile(sql: Sql, savedId: number): Promise<Profiled | undefined> {
  return sql.first(
    `select layout, profile from ${STAGED_FILES} and profile is not null and (file.source = 'saved' or not ${UNDONE})
     order by file.went_in_at desc limit 1`,
    [savedId],
  );
}
