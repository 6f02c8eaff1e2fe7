// Which of a saved import's files have gone in, and still stand.

import { PARTLY_UNDONE, STANDS, WHOLLY_UNDONE } from '../../../db/changes/imports.js';
import type { Sql } from '../../../db/database.js';
import type { Figures } from '../schemas.js';
import { FILES, type SavedFile } from './files.js';

export type GoneIn = SavedFile & { jobId: number; figures: Figures; wentInAt: Date };

const IMPORTS_OF_FILE = `select from friendmap.run where run.kind = 'import' and run.job_id = file.job_id`;
export const UNDONE = `exists (${IMPORTS_OF_FILE} and (${WHOLLY_UNDONE} or ${PARTLY_UNDONE}))`;
/** It has reached a friend, or has run to its end with every row left out, and is not undone. */
export const FILE_STANDS = `(exists (${IMPORTS_OF_FILE} and ${STANDS}) or file.went_in_at is not null and not ${UNDONE})`;

export function lastGoodFile(sql: Sql, savedId: number): Promise<GoneIn | undefined> {
  return sql.first(
    `${FILES} where file.saved_id = $1 and file.went_in_at is not null and not ${UNDONE}
     order by file.went_in_at desc limit 1`,
    [savedId],
  );
}

/** The job that was saved, whatever has become of it. */
export function savedJobFile(sql: Sql, savedId: number): Promise<GoneIn | undefined> {
  return sql.first(`${FILES} where file.saved_id = $1 and file.job_id = saved.from_job`, [savedId]);
}

export function isUndone(sql: Sql, { id }: SavedFile): Promise<boolean> {
  return sql.exists(`select from friendmap.saved_file file where id = $1 and ${UNDONE}`, [id]);
}

/** The last later file that is on its way in, or stands. */
export async function laterJobOf(sql: Sql, { id, savedId, jobId }: SavedFile): Promise<number | undefined> {
  const later = await sql.first<{ jobId: number }>(
    `select job_id as "jobId" from friendmap.saved_file file
     where saved_id = $1 and id > $2 and (source <> 'saved' or job_id > $3)
       and (state = 'passed' or ${FILE_STANDS})
     order by id desc limit 1`,
    [savedId, id, jobId],
  );
  return later?.jobId;
}
