import { figure } from '../../../words/quoting.js';

type TooMany = { friends: number; most: number };

export const exporting = {
  'heading.stamp': () => 'keep this column',
  too_many_friends: ({ friends, most }: TooMany) =>
    `A workbook holds ${figure(most)} friends, and these are ${figure(friends)}. Export them as CSV, or choose fewer.`,
  'too_many_friends.ids': ({ friends, most }: TooMany) =>
    `LINE takes ${figure(most)} ids in a file, and these are ${figure(friends)}. Choose fewer, or export them as CSV.`,
  'job_unfinished.export': ({ job }: { job: number }) =>
    `Job ${job} has not been imported to its end. Its friends can be exported once it has.`,
  matches_gone: ({ job, days }: { job: number; days: number }) =>
    `Job ${job} ended over ${days} days ago, and whom it matched is no longer kept.`,
  'matches_gone.not_run': ({ job }: { job: number }) =>
    `Job ${job} was not run by friendmap, which does not know whom it matched.`,
  'invalid_input.where_value': ({ target }: { target: string }) =>
    `${target} cannot have the value that was asked for.`,
  'invalid_input.where_pair': () => '--where needs a target, "=" and a value, such as custom.tier=Gold.',
  'invalid_input.needs_out': () =>
    'Name the file with --out: a workbook cannot go to a terminal, nor a file beside --json.',
  'invalid_input.unwritable': ({ path, code }: { path: string; code: string }) =>
    `Cannot write ${path} (${code}).`,
};
