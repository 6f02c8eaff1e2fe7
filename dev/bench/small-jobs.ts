// A hundred rows: alone, and beside other accounts' work.
import type { Bench } from './bench.js';
import { median, report, times } from './report.js';
import type { Trial } from './trial.js';
import { BIG_ACCOUNT, SMALL_ACCOUNT, SMALL_ACCOUNT_FRIENDS } from './workload.js';

const ROWS = 100;
const REPEATS = 7;
const CROWD = 30;

function reportBeside(what: string, beside: number[], alone: number[]): void {
  const slowest = `the slowest of ${beside.length}: ${times(Math.max(...beside), median(alone), 'alone')}`;
  report(
    `${ROWS} rows beside ${what}`,
    median(beside),
    times(median(beside), median(alone), 'alone'),
    slowest,
  );
}

async function timeSmallJob(trial: Trial, path: string, account = SMALL_ACCOUNT): Promise<number> {
  const seconds = await trial.timeJob(await trial.createJob(path, { account }), {
    processed: ROWS,
    noMatch: 5,
  });
  // So that each job has the same to write.
  await trial.site.sql(
    `update line_user set email = null where id <= $1 and line_oa_id = $2 or line_oa_id = $3`,
    [SMALL_ACCOUNT_FRIENDS, account, SMALL_ACCOUNT],
  );
  return seconds;
}

export async function small(bench: Bench): Promise<void> {
  const [path, bigPath] = [await bench.csv('usual', ROWS, SMALL_ACCOUNT_FRIENDS), await bench.csv('usual')];
  await bench.trial(async (trial) => {
    await trial.startFriendmap();
    const [alone, amongMany, beside]: [number[], number[], number[]] = [[], [], []];
    while (alone.length < REPEATS) {
      alone.push(await timeSmallJob(trial, path));
      amongMany.push(await timeSmallJob(trial, path, BIG_ACCOUNT));
    }
    report(`${ROWS} rows against a thousand friends`, median(alone), `median of ${alone.length}`);
    report(
      `${ROWS} rows against all the friends`,
      median(amongMany),
      times(median(amongMany), median(alone), 'a thousand'),
    );

    let running = true;
    const big = trial.timeJob(await trial.createJob(bigPath), { total: bench.rows }).finally(() => {
      running = false;
    });
    while (running) beside.push(await timeSmallJob(trial, path));
    await big;
    reportBeside("another account's big job", beside, alone);
  });
}

export async function crowd(bench: Bench): Promise<void> {
  const [path, bigPath] = [await bench.csv('usual', ROWS, SMALL_ACCOUNT_FRIENDS), await bench.csv('usual')];
  await bench.trial(async (trial) => {
    await trial.startFriendmap();
    const [alone, beside]: [number[], number[]] = [[], []];
    while (alone.length < REPEATS) alone.push(await timeSmallJob(trial, path));

    await trial.startDryRuns(await trial.createJob(bigPath), CROWD);
    // Until some have ended, so that small jobs meet both their reading and their chunks.
    do beside.push(await timeSmallJob(trial, path));
    while (beside.length < REPEATS || (await trial.liveDryRuns()) > CROWD - 2);
    if ((await trial.liveDryRuns()) === 0)
      throw new Error('The dry runs ended before the small jobs did. Give more --rows');
    reportBeside(`${CROWD} dry runs of another account`, beside, alone);
  });
}
