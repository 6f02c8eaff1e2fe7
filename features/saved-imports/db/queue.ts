// What is still to be done for saved imports. Postgres knows all of it, so a workflow may be lost at any time.
import type { Sql } from '../../../db/database.js';
import { EXPIRES_AT, FILES, type SavedFile } from './files.js';

const UNDER_WAY = `file.state in ('arrived', 'queued', 'passed')`;

/** A watched file is copied before all else, as the shop may overwrite it while it waits. */
export function nextFile(sql: Sql, savedId: number): Promise<SavedFile | undefined> {
  const text = `${FILES} where file.saved_id = $1 and ${UNDER_WAY} order by file.state <> 'arrived', file.id limit 1`;
  return sql.first(text, [savedId]);
}

export async function isFirstInLine(sql: Sql, { id, savedId }: SavedFile): Promise<boolean> {
  const text = `select from friendmap.saved_file file where saved_id = $1 and id < $2 and ${UNDER_WAY} limit 1`;
  return !(await sql.exists(text, [savedId, id]));
}

export async function savedImportsWithWork(sql: Sql): Promise<number[]> {
  const text = `select distinct saved_id as id from friendmap.saved_file file where ${UNDER_WAY}`;
  return (await sql.rows<{ id: number }>(text)).map(({ id }) => id);
}

/** The files that wait must be checked anew. */
export async function outdateChecks(sql: Sql, savedId: number): Promise<void> {
  const text = `update friendmap.saved_file set check_after = now() where saved_id = $1 and state = 'queued'`;
  await sql.run(text, [savedId]);
}

/** Over a `saved_file` that a query calls `file`. */
function isHeld(sql: Sql): string {
  return `file.state = 'held' and exists (
    select from ${sql.cms('import_mapping_job')} job where job.id = file.job_id and job.status = 'pending')`;
}

/** Oldest first. */
export async function heldJobs(sql: Sql, savedId: number): Promise<number[]> {
  const text = `select job_id as id from friendmap.saved_file file where saved_id = $1 and ${isHeld(sql)} order by file.id`;
  return (await sql.rows<{ id: number }>(text, [savedId])).map(({ id }) => id);
}

export function expiredFiles(sql: Sql): Promise<SavedFile[]> {
  return sql.rows(`${FILES} where file.state = 'held' and ${EXPIRES_AT} < now()`);
}

/** A webhook is tried for a day. */
export async function filesWithUnsentWebhook(sql: Sql): Promise<number[]> {
  await sql.run(
    `update friendmap.saved_file set webhook_owed = false where webhook_owed and held_at < now() - interval '1 day'`,
  );
  const unsent = await sql.rows<{ id: number }>('select id from friendmap.saved_file where webhook_owed');
  return unsent.map(({ id }) => id);
}

export async function settleHeldWebhook(sql: Sql, fileId: number): Promise<void> {
  await sql.run('update friendmap.saved_file set webhook_owed = false where id = $1', [fileId]);
}
