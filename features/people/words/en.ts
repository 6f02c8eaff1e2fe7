import { clip } from '../../../words/quoting.js';

type OfJob = { job: number };

/** History and forgetting. No sentence here may quote a person's key. */
export const people = {
  'invalid_input.who': () => "Name the person, by a friend's id or by a key.",
  invalid_key: ({ field }: { field: string }) => `That is no valid value of ${clip(field)}.`,
  'invalid_key.field': ({ field }: { field: string }) =>
    `Nobody can be found by ${clip(field)}. Use mobile_no, email, user_id or custom.<key>.`,
  'invalid_key.form': () => 'Give a key as FIELD=VALUE, such as mobile_no=0812345678.',
  friend_not_found: () => 'No friend of this account has that key.',
  several_friends: ({ friends }: { friends: string[] }) =>
    `That fits several friends, such as #${friends.join(', #')}. Name the one that you mean by their id.`,
  'job_unfinished.changes': ({ job }: OfJob) =>
    `Job ${job} has not finished, so its changes are not known yet.`,
  changes_expired: ({ job, days }: OfJob & { days: number }) =>
    `Job ${job} ended over ${days} days ago, and its changes are no longer kept.`,
  changes_unknown: ({ job }: OfJob) =>
    `Job ${job} was not run by friendmap, which has no record of its changes.`,
  'account_busy.run': ({ job }: OfJob) =>
    `Job ${job} has an import, a check or an undo under way. Wait for it or cancel it, then ask again.`,
  'waiting.forgetting': () => 'Waiting until a person has been forgotten in this account.',
  upload_forgotten: ({ job }: OfJob) =>
    `The file of job ${job} was deleted, as it held a person who has been forgotten. Discard this draft, and upload the file again.`,
  forgotten: () => 'This message was removed, as it spoke of a person who has been forgotten.',
};
