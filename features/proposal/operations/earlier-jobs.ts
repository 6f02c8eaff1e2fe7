// The jobs that a proposal may learn from.

import { readingsOfJobs, runOfOrigin } from '../../../db/changes/related-imports.js';
import { findJob, type Job, listJobs, wentIn } from '../../../db/cms/jobs.js';
import { storedOptions } from '../../../db/job-notes.js';
import type { Catalog } from '../../../rules/plan/plan.js';
import type { Services } from '../../../runtime/services.js';
import { type EarlierJob, readEarlierJob } from '../rules/earlier.js';
import type { Sample } from '../rules/sample.js';

const JOBS_TO_LEARN_FROM = 50;

/** Newest first. A job that is a draft, or that failed, was cancelled or undone, may hold the very mistake. */
export async function earlierJobs(
  services: Services,
  accountId: number,
  catalog: Catalog,
): Promise<EarlierJob[]> {
  const recent = await listJobs(services.db, accountId, { limit: JOBS_TO_LEARN_FROM });
  return unlessRegretted(services, recent.filter(wentIn), catalog);
}

/** The job whose error log the file is, as its rows say, or else as the caller does. */
export async function correctedJob(
  services: Services,
  accountId: number,
  catalog: Catalog,
  { rows }: Sample,
  named?: Job,
): Promise<EarlierJob | undefined> {
  const { db } = services;
  const origin = rows.find(({ marks }) => marks?.logged?.origin)?.marks?.logged?.origin;
  const run = !named && origin ? await runOfOrigin(db, accountId, origin.file) : undefined;
  const job = run ? await findJob(db, run.jobId) : named;
  return (await unlessRegretted(services, job ? [job] : [], catalog))[0];
}

async function unlessRegretted(
  { db, settings }: Services,
  jobs: Job[],
  catalog: Catalog,
): Promise<EarlierJob[]> {
  const readings = await readingsOfJobs(
    db,
    jobs.map(({ id }) => id),
  );
  const earlier: EarlierJob[] = [];
  for (const job of jobs) {
    const { header = null, signs, options: ran, regretted } = readings.get(job.id) ?? {};
    if (regretted || job.stats?.undo) continue;
    // A run also holds the setting's default, which is nobody's answer. The other options belong to one file.
    const chosen = ran?.duplicates === settings.DUPLICATES ? await storedOptions(db, job.id) : ran;
    const options = {
      ...(chosen?.duplicates && { duplicates: chosen.duplicates }),
      ...(ran?.where?.length && { where: ran.where }),
    };
    const read = readEarlierJob({ ...job, header, options, signed: Object.keys(signs ?? {}) }, catalog);
    if (read) earlier.push(read);
  }
  return earlier;
}
