// A job outlives its 30 days as counts and columns' names. What else it has quoted of its file goes here.

import { findJob, isUnfinished } from '../../../db/cms/jobs.js';
import type { Database } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import type { Upload } from '../../../db/uploads.js';
import { contactKind } from '../../../files/header/contacts.js';
import { isUploadPath } from '../../../storage/paths.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { hasKeptRun, headingsOfJobs, jobFilesOf } from '../db/account-runs.js';
import type { About } from '../db/reports.js';
import { dropFaultCounters, editReports } from '../db/reports.js';
import { isCustomersRow, isObject, withoutHeadings } from '../rules/headings.js';

export async function expireRun(db: Database, { kind, jobId, accountId }: Run): Promise<void> {
  if (RUN_KINDS[kind].report) await expireJob(db, accountId, jobId);
}

/** For drafts that never ran. */
export async function expireUpload(
  db: Database,
  { accountId, path }: Pick<Upload, 'accountId' | 'path'>,
): Promise<void> {
  for (const { jobId } of await jobFilesOf(db, accountId, path)) await expireJob(db, accountId, jobId);
}

async function expireJob(db: Database, accountId: number, jobId: number): Promise<void> {
  if (await hasKeptRun(db, jobId)) return;
  const job = await findJob(db, jobId);
  const headings = (await headingsOfJobs(db, accountId, jobId)).get(jobId) ?? [];
  const isOwnJob = isUploadPath(job?.filePath ?? '');
  // The CMS may yet start its job, which needs its columns, and its check its file.
  if (job && isUnfinished(job) && !isOwnJob) return;

  const hidden = isCustomersRow(headings, contactKind) ? headings : [];
  if (hidden.length > 0) await dropFaultCounters(db, jobId);
  const isCms = ({ isJobRow }: About): boolean => Boolean(isJobRow) && !isOwnJob;
  function json(value: unknown, about: About): unknown {
    if (isCms(about) && ['unique_key', 'mappings'].includes(about.column ?? '')) return value;
    const kept = withoutHeadings(value, hidden);
    return about.column === 'mappings' && Array.isArray(kept) ? kept.map(withoutValues) : kept;
  }
  const name = (text: string, about: About): string =>
    isCms(about) || isUploadPath(text) ? text : `job-${jobId}`;
  await editReports(db, accountId, { json, name }, jobId);
}

function withoutValues(mapping: unknown): unknown {
  if (!isObject(mapping)) return mapping;
  const { values: _, ...kept } = mapping;
  return kept;
}
