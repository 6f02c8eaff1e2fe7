export const waiting = {
  'waiting.catch_up': () => 'Waiting for rows that came late to go in.',
  'job_unfinished.waiting': ({ job }: { job: number }) =>
    `Job ${job} has not ended, so none of its rows waits yet. Cancel it, or ask again once it has.`,
  catch_up_failed: ({ code }: { code: string }) =>
    `The waiting rows could not go in (${code}). They still wait, and are tried again within minutes.`,
};
