// The account's imports that have to do with a file: of the same bytes or name, or of its error log.
import type { Mapping } from '../../rules/plan/plan.js';
import type { Sql } from '../database.js';
import { RUN_COLUMNS, type Run } from '../runs/runs.js';
import { REGRETTED, STANDS } from './imports.js';

export interface RelatedImport {
  jobId: number;
  at: Date;
}

const STANDING = `
  select run.job_id as "jobId", run.began_at as at
  from friendmap.run join friendmap.staging on staging.run_id = run.id
  where run.account_id = $1 and run.kind = 'import' and ${STANDS}`;
const NEWEST = 'order by run.id desc limit 1';

/** An import of the same bytes, and of the same sheet: one with its name, or chosen by the same option. */
export function importOfSameTable(
  sql: Sql,
  accountId: number,
  table: { sha256: string; sheet?: string; sheetOption?: string | number; exceptJob?: number },
): Promise<RelatedImport | undefined> {
  return sql.first(
    `${STANDING} and staging.file_sha256 = $2 and run.job_id is distinct from $5
       and ($3::text is null or staging.layout ->> 'sheet' = $3 or run.options ->> 'sheet' is not distinct from $4)
     ${NEWEST}`,
    [accountId, table.sha256, table.sheet, table.sheetOption, table.exceptJob],
  );
}

/** An import that added to any of these targets, from a file of this name. */
export function addingOfSameName(
  sql: Sql,
  { accountId, jobId }: Run,
  fileName: string,
  adding: Mapping[],
): Promise<RelatedImport | undefined> {
  return sql.first(
    `${STANDING} and run.job_id <> $2 and (run.plan -> 'mappings')::jsonb @> any($4::jsonb[])
       and exists (select from ${sql.cms('import_mapping_job')} job where job.id = run.job_id and job.file_name = $3)
     ${NEWEST}`,
    [accountId, jobId, fileName, adding.map(({ target, mode }) => JSON.stringify([{ target, mode }]))],
  );
}

/** The run that wrote a log whose rows name this origin: an import, else a check. */
export function runOfOrigin(sql: Sql, accountId: number, origin: string): Promise<Run | undefined> {
  return sql.first(
    `select ${RUN_COLUMNS} from friendmap.run join friendmap.staging on staging.run_id = run.id
     where account_id = $1 and layout ->> 'origin' = $2
     order by error_log_path is null, kind <> 'import', id desc limit 1`,
    [accountId, origin],
  );
}

interface JobReading {
  header: string[];
  /** Those of its file or, for an error log, of the file that it came from. */
  signs: Record<string, number> | null;
  options: Run['options'];
  /** Someone has asked to undo the job. */
  regretted: boolean;
}

/** What the last run of each job read. */
export async function readingsOfJobs(sql: Sql, jobIds: number[]): Promise<Map<number, JobReading>> {
  const runs = await sql.rows<JobReading & { jobId: number }>(
    `select job_id as "jobId", layout -> 'header' as header, options, ${REGRETTED} as regretted,
       coalesce(layout -> 'signs', (
         select original.layout -> 'signs' from friendmap.run first join friendmap.staging original on original.run_id = first.id
         where staging.layout -> 'corrects' is not null and first.account_id = run.account_id
           and original.layout ->> 'origin' = staging.layout ->> 'corrects' order by first.id desc limit 1)) as signs
     from friendmap.run join friendmap.staging on run_id = id
     where job_id = any($1) and kind in ('import', 'dry_run') order by id`,
    [jobIds],
  );
  return new Map(runs.map(({ jobId, ...reading }) => [jobId, reading]));
}
