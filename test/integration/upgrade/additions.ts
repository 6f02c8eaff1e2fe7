// Jobs that add numbers, where doing anything again would show.
import { expect, test } from 'vitest';
import { attributesOf, createAccount, endedJob, phone, runJob } from '../../support/cms.js';
import { leavePausedJobAndNext, outcomeOf } from './support.js';

const NUMBERS = Array.from({ length: 72 }, (_, index) => index + 1);
const FRIENDS = NUMBERS.map((n) => ({ mobile_no: phone(n), custom_attribute: { points: 1000 } }));
const MAP = {
  Points: { target: 'custom.points', mode: 'add' },
  Email: { target: 'email', onInvalid: 'skip_cell' },
};

const isSkipped = (n) => n % 3 === 0;
/** Such a row is in the log though its points went in. */
const losesEmail = (n) => n % 3 === 1;
const rowOf = (n) => `${phone(n)},${isSkipped(n) ? 'ten' : n},${losesEmail(n) ? 'nope' : ''}\n`;
const FIRST = { file: `Phone,Points,Email\n${NUMBERS.map(rowOf).join('')}`, map: MAP };
const SECOND = { file: `Phone,Points,Email\n${NUMBERS.map((n) => `${phone(n)},500,\n`).join('')}`, map: MAP };

export function additions({ site, beforeUpgrade }) {
  const twin = {};
  const left = {};

  const newAccount = () => createAccount(site, { friends: FRIENDS });
  const pointsOf = async (account) => (await attributesOf(site, account)).map(({ points }) => points);
  const logOf = async (job) => String(await site.getFile(job.stats.error_log_path));
  const mended = (log) => log.replaceAll(',ten,', ',10,').replaceAll(',nope,', ',ann@example.com,');

  async function runTwins() {
    const account = await newAccount();
    twin.first = await outcomeOf(site, await runJob(site, account, FIRST));
    twin.second = await outcomeOf(site, await runJob(site, account, SECOND));
  }

  async function leavePausedJobs() {
    const account = await newAccount();
    left.paused = { account, ...(await leavePausedJobAndNext(site, account, [FIRST, SECOND])) };
  }

  async function leaveHalfMendedJob() {
    const account = await newAccount();
    const log = await logOf(await runJob(site, account, FIRST));
    await runJob(site, account, { file: log.replace(`${phone(3)},ten,`, `${phone(3)},7,`), map: MAP });
    left.finished = { account, log };
  }

  beforeUpgrade(runTwins, leavePausedJobs, leaveHalfMendedJob);

  test('a paused job that adds, the one behind it and its half-old log each add once', async () => {
    const { account, first, second, skipped } = left.paused;
    expect(skipped.length).toBeLessThan(twin.first.log.length);

    await site.client.handle({ kind: 'import', id: first }).resume();
    const resumed = await endedJob(site, first);
    expect(await outcomeOf(site, resumed)).toEqual(twin.first);
    expect(await outcomeOf(site, await endedJob(site, second))).toEqual(twin.second);
    expect(await pointsOf(account)).toEqual(NUMBERS.map((n) => 1500 + (isSkipped(n) ? 0 : n)));

    await runJob(site, account, { file: mended(await logOf(resumed)), map: MAP });
    expect(await pointsOf(account)).toEqual(NUMBERS.map((n) => 1500 + (isSkipped(n) ? 10 : n)));
  });

  test("a finished job's file is refused, and its log adds only what has not gone in", async () => {
    const { account, log } = left.finished;
    expect((await runJob(site, account, FIRST)).stats.error?.code).toBe('already_imported');

    await runJob(site, account, { file: mended(log), map: MAP });
    const added = (n) => (isSkipped(n) ? 10 : n);
    expect(await pointsOf(account)).toEqual(NUMBERS.map((n) => 1000 + (n === 3 ? 7 : added(n))));
  });
}
