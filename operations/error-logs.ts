import type { Readable } from 'node:stream';
import type { Job } from '../db/cms/jobs.js';
import type { Services } from '../runtime/services.js';
import { JobError, WrongCall } from '../vocabulary/faults.js';

/** The job's error log, or its last dry run's. Undefined if no row was skipped. */
export async function openErrorLog(
  { storage }: Services,
  job: Job,
  { dryRun }: { dryRun: boolean },
): Promise<Readable | undefined> {
  const report = dryRun ? job.validation : job.stats;
  if (!report || (!dryRun && job.status === 'processing')) {
    const what = dryRun ? 'has had no dry run' : 'has not finished';
    throw new WrongCall('job_unfinished', `Job ${job.id} ${what}, so it has no error log yet.`);
  }
  const gone = new WrongCall('file_not_found', `The error log of job ${job.id} is no longer kept.`);
  if (!report.error_log_path) {
    if (report.noMatch || report.errors) throw gone;
    return undefined;
  }
  return storage.read(report.error_log_path).catch((error) => {
    throw error instanceof JobError ? gone : error;
  });
}
