import type { RelatedImport } from '../db/changes/related-imports.js';
import { requireJob } from '../operations/jobs.js';
import { viewJob } from '../operations/views.js';
import { isoDay } from '../vocabulary/iso-day.js';
import { message, say } from '../words/index.js';
import type { Context } from './action.js';
import { describeJob } from './describe.js';
import { EXIT, remark } from './output.js';

/** Prints the job as it stands, and gives the exit status that goes with that. */
export async function showJob(context: Context, jobId: number): Promise<number> {
  const { services, out } = context;
  const job = await viewJob(services.db, await requireJob(services.db, jobId));
  out.result(job, describeJob(job, services.settings));
  if (job.check?.earlierImport) warnOfEarlierImport(context, job.check.earlierImport);
  else warnOfEarlierImport(context, job.check?.sameFileName, 'warning.same_name');
  const dryRunFailed = job.status === 'pending' && (job.validation?.error || job.validation?.cancelled);
  return job.status === 'failed' || dryRunFailed ? EXIT.failed : EXIT.done;
}

export function warnOfEarlierImport(
  { language, services }: Context,
  earlier: RelatedImport | null | undefined,
  code: 'warning.same_bytes' | 'warning.same_name' = 'warning.same_bytes',
): void {
  if (!earlier) return;
  const day = isoDay(earlier.at, services.settings.TIME_ZONE);
  remark(say(message(code, { job: earlier.jobId, day }), language));
}
