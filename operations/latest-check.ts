// What a job's last dry run says of the job as it is now.

import { hash } from 'node:crypto';
import { addingOfSameName, importOfSameTable, type RelatedImport } from '../db/changes/related-imports.js';
import { getStaging } from '../db/chunks/staging.js';
import type { Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { storedOptions } from '../db/job-notes.js';
import { latestRun, type Run } from '../db/runs/runs.js';
import { readTally } from '../db/runs/tally.js';
import { frontOfLine } from '../db/runs/turns.js';
import { writtenSince } from '../db/runs/written-since.js';
import { addsWithoutIds } from '../rules/plan/plan.js';
import { optionsToRun } from '../vocabulary/options.js';
import { subjectOf } from '../vocabulary/runs.js';
import type { JobOptions } from '../vocabulary/spec.js';
import type { Check } from '../vocabulary/views.js';
import { hasOptions, hasSpecOf } from './checked.js';

/** None if the CMS has since set the job back to pending. */
export async function begunImport(sql: Sql, job: Job): Promise<Run | undefined> {
  const run = await latestRun(sql, { kind: 'import', id: job.id });
  return run?.finishedAt && job.status === 'pending' ? undefined : run;
}

export async function isOfPresentSpec(sql: Sql, check: Run, job: Job): Promise<boolean> {
  if (job.validation === null || !hasSpecOf(check, job)) return false;
  return hasOptions(check, (await storedOptions(sql, job.id)) ?? {});
}

/** As the import began with them, else as a start would use them. */
export async function presentOptions(sql: Sql, job: Job): Promise<JobOptions> {
  const stored = await storedOptions(sql, job.id);
  // The options of a job from the queue are known only from its runs.
  const check = stored ? undefined : await latestRun(sql, { kind: 'dry_run', id: job.id });
  return optionsToRun({ job: stored, run: ((await begunImport(sql, job)) ?? check)?.options });
}

async function isWriterInLine(sql: Sql, { accountId }: Run): Promise<boolean> {
  return (await frontOfLine(sql, { kind: 'import', accountId })).length > 0;
}

/** The CMS changes friends too, and tells nobody. */
const FRESH_FOR_MS = 10 * 60 * 1000;

/** Whether an import that starts now can be expected to do what this check showed. */
export async function isFresh(sql: Sql, check: Run): Promise<boolean> {
  if (Date.now() - Number(check.finishedAt) > FRESH_FOR_MS) return false;
  if ((await latestRun(sql, subjectOf(check)))?.id !== check.id) return false;
  return !(await writtenSince(sql, check)) && !(await isWriterInLine(sql, check));
}

export async function viewCheck(sql: Sql, job: Job): Promise<Check | null> {
  if (job.status !== 'pending') return null;
  const run = await latestRun(sql, { kind: 'dry_run', id: job.id });
  if (!run?.finishedAt || !(await isOfPresentSpec(sql, run, job))) return null;
  const adding = run.plan?.mappings.filter(addsWithoutIds) ?? [];
  return {
    id: run.id,
    at: run.finishedAt,
    by: run.requestedBy,
    fault: run.error?.fault ?? null,
    outdated: await writtenSince(sql, run),
    isBehind: await isWriterInLine(sql, run),
    digest: hash('sha256', JSON.stringify([...(await readTally(sql, run.id)).counts].sort())).slice(0, 16),
    earlierImport: (await earlierImportOf(sql, run)) ?? null,
    sameFileName: (adding.length > 0 && (await addingOfSameName(sql, run, job.fileName, adding))) || null,
  };
}

/** Another job's import of the very bytes and sheet that this run has read. */
export async function earlierImportOf(sql: Sql, run: Run): Promise<RelatedImport | undefined> {
  const { fileSha256: sha256, layout } = (await getStaging(sql, run.id)) ?? {};
  if (!sha256) return undefined;
  const table = { sha256, sheet: layout?.sheet, sheetOption: run.options.sheet, exceptJob: run.jobId };
  return importOfSameTable(sql, run.accountId, table);
}
