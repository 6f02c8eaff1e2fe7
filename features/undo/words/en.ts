import { clip } from '../../../words/quoting.js';

export interface LaterJob {
  job: number;
  targets: string[];
}

/** The first few, as they are written in a mapping. */
export function targetList(targets: string[]): string {
  return clip(targets.join(', '), 200);
}

/** Why an undo is refused. */
export const undo = {
  'job_unfinished.undo': ({ job }: { job: number }) =>
    `Job ${job} has not finished. Wait for it or cancel it, then undo it.`,
  not_undoable: ({ job }: { job: number }) => `Job ${job} was not run by friendmap, which has no old values.`,
  undo_expired: ({ job, days }: { job: number; days: number }) =>
    `Job ${job} ended over ${days} days ago and can no longer be undone.`,
  later_job: ({ job, targets }: LaterJob) =>
    `Job ${job} has since mapped ${targetList(targets)} for some of the same friends. Undo job ${job} first, or force this undo.`,
  'later_job.unfinished': ({ job, targets }: LaterJob) =>
    `Job ${job} also maps ${targetList(targets)} and has not finished. Wait for it or cancel it, or force this undo.`,
};
