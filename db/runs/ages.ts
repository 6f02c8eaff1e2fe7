// How long things have stood as they do, for `friendmap doctor` and the gauges.
import { kindsWhere } from '../../vocabulary/run-kinds.js';
import type { Sql } from '../database.js';
import { RUN_COLUMNS, type Run } from './runs.js';

export interface AgedRun extends Run {
  /** Since it was paused or, if it is not, since its turn can have come. */
  minutes: number;
}

export function liveRunsByAge(sql: Sql): Promise<AgedRun[]> {
  return sql.rows(
    `select ${RUN_COLUMNS}, (extract(epoch from now() - since) / 60)::integer as minutes
     from friendmap.run, lateral (
       select case when paused then paused_at else greatest(began_at, max(ahead.finished_at)) end as since
       from (select finished_at from friendmap.run other
             where account_id = run.account_id and id < run.id and (kind = any($1)) = (run.kind = any($1))) ahead
     ) standing
     where state <> 'finished' order by id`,
    [kindsWhere(({ writes }) => writes)],
  );
}

/** Jobs that say `processing` although friendmap has not heard of them for an hour. */
export async function abandonedJobs(sql: Sql): Promise<number[]> {
  const jobs = await sql.rows<{ id: number }>(
    `select id from ${sql.cms('import_mapping_job')} job
     where status = 'processing' and updated_at < now() - interval '1 hour'
       and not exists (select from friendmap.run where kind = 'import' and job_id = job.id and state <> 'finished')
     order by id`,
  );
  return jobs.map(({ id }) => id);
}

export interface PendingJob {
  id: number;
  state: 'untouched' | 'checked' | 'held';
  /** Since its row last changed. */
  seconds: number;
}

/** Jobs that say `pending` and have no run under way. Of those whose file is in `draftFolder`, only the held ones. */
export function pendingRows(sql: Sql, draftFolder: string): Promise<PendingJob[]> {
  return sql.rows(
    `select id, state, coalesce(extract(epoch from now() - updated_at), 0)::bigint as seconds
     from ${sql.cms('import_mapping_job')} job, lateral (
       select case when validation::jsonb -> 'held' is not null then 'held'
                   when validation is null then 'untouched' else 'checked' end as state) standing
     where status = 'pending' and (state = 'held' or strpos(file_path, $1) = 0)
       and not exists (select from friendmap.run where job_id = job.id and kind = any($2) and run.state <> 'finished')
     order by id`,
    [`/${draftFolder}/`, kindsWhere(({ ofJob }) => ofJob)],
  );
}

/** Runs that an error has ended in the last hour. */
export function recentFailures(sql: Sql): Promise<{ kind: string; code: string; count: number }[]> {
  return sql.rows(
    `select kind, error ->> 'code' as code, count(*) from friendmap.run
     where purged_at is null and finished_at > now() - interval '1 hour' and error ->> 'code' is not null group by 1, 2`,
  );
}
