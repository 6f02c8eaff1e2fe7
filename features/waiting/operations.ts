// Asking for a catch-up, ending a wait, and taking a person out of the waiting rows.

import { setTimeout as sleep } from 'node:timers/promises';
import { getStaging } from '../../db/chunks/staging.js';
import type { Job } from '../../db/cms/jobs.js';
import { isUnfinished } from '../../db/cms/jobs.js';
import type { Database, Sql, Transaction } from '../../db/database.js';
import type { Run } from '../../db/runs/runs.js';
import { getRun, planOf } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import { beginChore } from '../../operations/chores.js';
import type { Layout } from '../../rules/table.js';
import type { PersonalData } from '../../runtime/features.js';
import { log } from '../../runtime/log.js';
import type { Services } from '../../runtime/services.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import { dropOldCatchUps, dropStaleEvents, insertCatchUp } from './db/catch-ups.js';
import { firstWaitHit, listHits, lookForFriends, onlyFriends, whileLooking } from './db/hits.js';
import { endWithImport } from './db/late-runs.js';
import { rewriteRow, rowsThatPass } from './db/rows.js';
import { dropEndedRows, takeFromSets } from './db/sets.js';
import { activeWaits, endWait, publishLate, unendedWaits } from './db/waits.js';
import { createKeyTexts } from './rules/waiting-rows.js';
import type { CaughtUp } from './schemas.js';

const POLL_MS = 40;
const TIME_TO_DROP_MS = 15_000;
const ON_JOB_ROW = { settings: { lock_timeout: '2s' } };

/** Takes a place in the account's line, unless a look shows that nobody has come. */
export async function askToCatchUp(
  services: Pick<Services, 'db' | 'client' | 'settings'>,
  accountId: number,
  { friend, by }: { friend?: string; by?: string } = {},
): Promise<Run | undefined> {
  const { db } = services;
  const waits = await activeWaits(db, accountId);
  async function anyoneHasCome(tx: Transaction): Promise<boolean> {
    if (friend === undefined) return !(await lookForFriends(tx, accountId, waits)).isSettled;
    await listHits(tx, onlyFriends(accountId, [friend]), waits);
    return (await firstWaitHit(tx, waits)) !== undefined;
  }
  if (waits.length === 0 || !(await whileLooking(db, anyoneHasCome))) return undefined;

  return beginChore(services, { kind: 'catch_up', accountId, by }, (tx) =>
    insertCatchUp(tx, accountId, friend),
  );
}

/** As it stands once its rows are written, or after this long. */
export async function awaitCatchUp(sql: Sql, run: Run | undefined, ms: number): Promise<CaughtUp> {
  if (!run) return { finished: true, updated: 0 };
  for (const began = Date.now(); ; await sleep(POLL_MS + (Date.now() - began) / 20)) {
    const now = await getRun(sql, run.id);
    if (now.error) throw new WrongCall('catch_up_failed', { code: now.error.code });
    if (hasClosed(now) || Date.now() - began >= ms)
      return { finished: hasClosed(now), updated: (await readTally(sql, run.id)).get('updated') };
  }
}

/** Stopping again changes nothing. */
export async function stopWaiting(db: Database, job: Job): Promise<void> {
  if (isUnfinished(job)) throw new WrongCall('job_unfinished.waiting', { job: job.id });
  for (const runId of await unendedWaits(db, { jobId: job.id }))
    await db.transaction((tx) => endWait(tx, runId), ON_JOB_ROW);
  await dropRowsOfEndedWaits(db, 2000);
}

export async function purgeWaits(db: Database): Promise<void> {
  for (const runId of await unendedWaits(db, 'over'))
    await db
      .transaction((tx) => endWait(tx, runId), ON_JOB_ROW)
      .catch((err) => log.warn({ err, runId }, 'Could not end a wait'));
  await dropRowsOfEndedWaits(db, TIME_TO_DROP_MS);
  await dropOldCatchUps(db);
  await dropStaleEvents(db);
}

async function dropRowsOfEndedWaits(db: Database, ms: number): Promise<void> {
  for (const until = Date.now() + ms; Date.now() < until; )
    if (!(await db.transaction(dropEndedRows))) return;
}

/** In the transaction that finishes a run of the job. */
export async function endWaitsOfJob(tx: Transaction, run: Run): Promise<void> {
  if (run.kind !== 'import' && run.undoes === null) return;
  const isStopped = run.cancelled || run.error !== null;
  // A whole import takes the place of the job's earlier runs, and a stopped one leaves no rows waiting.
  const ends = (runId: number): boolean => run.undoes !== null || (runId === run.id) === isStopped;
  for (const runId of (await unendedWaits(tx, { jobId: run.jobId })).filter(ends)) await endWait(tx, runId);
  await endWithImport(tx, run.id);
}

export const editWaitingRows: NonNullable<PersonalData['editRows']> = async (
  db,
  accountId,
  mayHold,
  edit,
) => {
  const imports = new Map<number, { run: Run; layout: Layout }>();
  for (const { id, runId, row } of await rowsThatPass(db, accountId, mayHold)) {
    const { run, layout } = imports.get(runId) ?? {
      run: await getRun(db, runId),
      layout: (await getStaging(db, runId))?.layout as Layout,
    };
    imports.set(runId, { run, layout });
    const cells = edit(run, layout.header, row.cells);
    if (cells === row.cells) continue;
    await db.transaction(async (tx) => {
      if (cells)
        await rewriteRow(tx, accountId, id, { ...row, cells }, createKeyTexts(planOf(run), layout)(cells));
      else for (const waiting of await takeFromSets(tx, [id])) await publishLate(tx, waiting);
    }, ON_JOB_ROW);
  }
};
