import { isUnfinished, type Job } from '../db/cms/jobs.js';
import type { Sql } from '../db/database.js';
import { laterImports, undosOf } from '../db/runs/history.js';
import { isExpired, RETENTION_DAYS } from '../db/runs/retention.js';
import { latestRun, type Run } from '../db/runs/runs.js';
import { targetName } from '../rules/plan.js';
import { WrongCall } from '../vocabulary/faults.js';

/** The run that an undo of the job takes back, or undefined if that is done already. Throws if it may not. */
export async function importToUndo(
  sql: Sql,
  job: Job,
  { force }: { force: boolean },
): Promise<Run | undefined> {
  const run = await latestRun(sql, { kind: 'import', id: job.id });
  if (isUnfinished(job) || (run && run.state !== 'finished')) {
    throw new WrongCall(
      'job_unfinished',
      `Job ${job.id} has not finished. Wait for it or cancel it, then undo it.`,
    );
  }
  if (!run)
    throw new WrongCall('not_undoable', `Job ${job.id} was not run by friendmap, which has no old values.`);

  const undos = await undosOf(sql, run);
  if (undos.some((undo) => undo.state === 'finished' && !undo.cancelled && !undo.error)) return undefined;
  if (undos.some((undo) => undo.state !== 'finished')) return run;
  if (await isExpired(sql, run.id)) {
    throw new WrongCall(
      'undo_expired',
      `Job ${job.id} ended over ${RETENTION_DAYS} days ago and can no longer be undone.`,
    );
  }
  if (!force) await refuseIfMappedSince(sql, run);
  return run;
}

async function refuseIfMappedSince(sql: Sql, run: Run): Promise<void> {
  const targetsOf = ({ plan }: Run): string[] => plan?.mappings.map(({ target }) => targetName(target)) ?? [];
  const targets = targetsOf(run);
  for (const later of await laterImports(sql, run)) {
    const shared = targetsOf(later).filter((target) => targets.includes(target));
    if (shared.length === 0) continue;
    throw new WrongCall(
      'later_job',
      `Job ${later.jobId} has since mapped ${shared.join(', ')} and may have confirmed the values of job ${run.jobId}. ` +
        `Undo job ${later.jobId} first, or force this undo.`,
    );
  }
}
