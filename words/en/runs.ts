const NOT_YOUR_FILE = 'The import stopped for a reason that is not in your file.';

/** Why a run waits or stops, for a cause outside its file. */
export const runs = {
  'waiting.turn': ({ job }: { job: number }) => `Waiting for job ${job} of this account to end.`,
  'waiting.paused': () => 'Paused. It is cancelled if it is not resumed within 30 days.',
  'waiting.storage': () => 'The file storage is not answering. Trying again.',
  'waiting.database': () => 'The database is not answering. Trying again.',
  'waiting.line': () => 'LINE is not answering. Trying again.',
  'waiting.lock': () => 'Waiting for a friend whom something else is editing.',
  'waiting.busy': () => 'Waiting for a free worker.',
  'waiting.worker': () => 'The worker stopped halfway. Starting that step again.',
  'waiting.retry': () => 'A step failed. Trying again.',

  internal_error: ({ cause }: { cause: string }) =>
    `${NOT_YOUR_FILE} Ask your administrator to run "friendmap doctor". (${cause})`,
  worker_died: ({ times }: { times: number }) =>
    `The worker stopped or froze ${times} times at the same point of this job. Save the file as CSV or split it, and try again. If that does not help, ask your administrator to give the worker more memory.`,
  log_delayed: () =>
    'The list of skipped rows could not be stored yet. friendmap keeps trying for 30 days, and the rest of the job is not affected.',

  'check_outdated.no_check': ({ job }: { job: number }) =>
    `That is no completed check of job ${job}. Nothing was imported. Check the job again.`,
  'check_outdated.spec': ({ job }: { job: number }) =>
    `The columns or options of job ${job} are no longer those that were checked. Nothing was imported. Check it again.`,
  'check_outdated.file': ({ job }: { job: number }) =>
    `The file of job ${job} has changed or gone since it was checked. Nothing was imported. Check it again.`,
  'check_outdated.unreadable': ({ job, code }: { job: number; code: string }) =>
    `The storage no longer lets friendmap read the file of job ${job}. Nothing was imported. Ask your administrator to run "friendmap doctor". (${code})`,
  'check_outdated.friends': ({ job }: { job: number }) =>
    `The friends may have changed since job ${job} was checked. Nothing was imported. Check it again.`,
  'check_outdated.account': ({ job }: { job: number }) =>
    `The account's attributes have changed since job ${job} was checked. Nothing was imported. Check it again.`,
  'job_started.other_check': ({ job }: { job: number }) =>
    `Job ${job} has already been started, and not from this check. To import its file in another way, upload it again.`,
  'warning.same_bytes': ({ job, day }: { job: number; day: string }) =>
    `This very file was imported before, by job ${job} on ${day}.`,
  'warning.same_name': ({ job, day }: { job: number; day: string }) =>
    `Job ${job} added to the same number on ${day}, from a file of the same name. Rows that are in both files would be added twice.`,
};
