// The jobs that have not ended, over all accounts, for the doctor and the gauges.

import type { Sql } from '../db/database.js';
import { type PendingJob, pendingRows } from '../db/runs/ages.js';
import { waitingOf } from '../db/runs/progress.js';
import { liveRuns } from '../db/runs/runs.js';
import { OWN_FOLDERS } from '../storage/paths.js';

/** Those that nothing is running for. A draft is not among them: to leave one is its maker's right. */
export function pendingJobs(sql: Sql): Promise<PendingJob[]> {
  return pendingRows(sql, OWN_FOLDERS.uploads);
}

/** Each waits for its `start`, for `nothing`, or for a reason of `stats.waiting`. */
export async function unfinishedJobs(sql: Sql): Promise<{ waitsFor: string; seconds: number }[]> {
  const jobs = [];
  for (const run of await liveRuns(sql)) {
    const waiting = await waitingOf(sql, run);
    // Whatever kind of run is ahead, so that an alert rule need not list the kinds.
    const waitsFor = waiting?.job === undefined ? (waiting?.reason ?? 'nothing') : 'turn';
    jobs.push({ waitsFor, seconds: (Date.now() - run.beganAt.getTime()) / 1000 });
  }
  // One that is checked or held waits for a person.
  for (const { state, seconds } of await pendingJobs(sql)) {
    if (state === 'untouched') jobs.push({ waitsFor: 'start', seconds });
  }
  return jobs;
}
