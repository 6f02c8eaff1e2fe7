import type { Readable } from 'node:stream';
import type { Job } from '../db/cms/jobs.js';
import type { Services } from '../runtime/services.js';
import { JobError, WrongCall } from '../vocabulary/faults.js';
import type { JobSummary } from '../vocabulary/views.js';

export function errorLogState(report: Job['stats' | 'validation']): JobSummary['errorLog'] {
  if (report?.error_log_path) return 'kept';
  if (report?.errorLogFault) return 'delayed';
  return report?.noMatch || report?.errors || report?.skippedCells ? 'gone' : 'none';
}

/** The job's error log, or its last dry run's. Undefined if no row was skipped. */
export async function openErrorLog(
  { storage }: Services,
  { id: job, status, stats, validation }: Job,
  dryRun: boolean,
): Promise<Readable | undefined> {
  const report = dryRun ? validation : stats;
  if (!report || (!dryRun && status === 'processing')) {
    throw new WrongCall(dryRun ? 'job_unfinished.no_check' : 'job_unfinished.no_log', { job });
  }
  const state = errorLogState(report);
  if (state === 'none') return undefined;
  if (state === 'delayed') throw new WrongCall('log_delayed');
  const gone = new WrongCall('file_not_found.log', { job });
  if (!report.error_log_path) throw gone;
  return storage.read(report.error_log_path).catch((error) => {
    throw error instanceof JobError && error.code === 'file_not_found' ? gone : error;
  });
}
