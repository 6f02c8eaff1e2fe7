import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { NotRunningError } from '../../client/index.js';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createJob,
  endedJob,
  errorLog,
  friendsOf,
  holdFriend,
  jobRow,
  jobWhen,
  runJob,
  tierFile,
  useSite,
} from '../support/cms.js';
import { inPhase, workflowOf } from '../support/workflows.js';

const site = useSite(['worker', 'bridge'], { CHUNK_SIZE: '10', IMPORT_LANES: '2' });

async function written(account) {
  return (await friendsOf(site, account)).filter((friend) => friend.custom_attribute).length;
}

/** A job of 100 rows, every fifth faulty, that cannot finish before `release`. */
async function stalledJob() {
  const account = await createAccount(site, { friends: 100 });
  const release = await holdFriend(site, account.friendIds.at(-2));
  const id = await createJob(site, account, { file: tierFile(100, (n) => (n % 5 ? 'Gold' : '#REF!')) });
  const handle = await site.client.startImport(id);
  await jobWhen(site, id, 'to stall', (job) => job.stats?.processed === 99);
  return { account, id, handle, release };
}

/** A job that cannot get past reading before `release`, as its match waits for the table. */
async function readingJob() {
  const account = await createAccount(site, { friends: 5 });
  const id = await createJob(site, account, { file: tierFile(5) });
  const cms = await site.pool.connect();
  await cms.query('begin; lock table line_user');
  const handle = await site.client.startImport(id);
  await until('the match to wait', isMatchWaiting);
  return { account, id, handle, release: () => cms.query('commit').finally(() => cms.release()) };
}

async function isMatchWaiting() {
  const text = `select from pg_stat_activity where datname = current_database() and wait_event = 'relation'`;
  return (await site.sql(text)).length > 0;
}

test('a paused job writes nothing until it is resumed', async () => {
  const { account, id, handle, release } = await stalledJob();
  const paused = await site.run(['pause', String(id), '--json']);
  expect(paused.status).toBe(0);
  expect(await inPhase(handle, 'paused')).toEqual({ phase: 'paused', total: 100, processed: 99 });
  expect((await site.run(['status', String(id)])).stdout).toMatch(/processing; paused, 99 of 100 rows/);

  const before = await written(account);
  await release();
  await sleep(2000);
  expect(await written(account)).toBe(before);
  expect((await site.run(['resume', String(id)])).status).toBe(0);
  expect(await handle.wait()).toMatchObject({ status: 'partial', counts: { processed: 100, updated: 80 } });
});

test.each([
  ['the command line', ({ id }) => site.run(['cancel', String(id)])],
  ['Temporal', ({ handle }) => workflowOf(site, handle).cancel()],
  [
    'the client, while paused',
    async ({ handle }) => {
      await handle.pause();
      await inPhase(handle, 'paused');
      await handle.cancel();
    },
  ],
])('a cancel from %s leaves true counts and an error log', async (_, cancel) => {
  const { account, id, handle, release } = await stalledJob();
  await cancel({ id, handle });
  expect(await handle.wait()).toEqual({ ending: 'cancelled' });
  await release();
  const { status, stats, error_log_path } = await jobRow(site, id);
  expect({ status, ...stats }).toMatchObject({
    status: 'partial',
    cancelled: true,
    total: 100,
    processed: 99,
  });
  expect(stats.updated + stats.errors).toBe(99);
  expect(await written(account)).toBe(stats.updated);
  expect(await errorLog(site, error_log_path)).toHaveLength(stats.errors);
});

test("a job waits for its account's turn, where it can be paused or cancelled; others do not wait", async () => {
  const first = await stalledJob();
  const start = async (tier) => {
    const id = await createJob(site, first.account, { file: tierFile(1, () => tier) });
    await site.publish({ importMappingJobId: id });
    const handle = site.client.handle({ kind: 'import', id });
    await inPhase(handle, 'waiting');
    return handle;
  };
  const [paused, cancelled, last] = [await start('Second'), await start('Never'), await start('Last')];
  await paused.pause();
  await cancelled.cancel();
  expect(await cancelled.wait()).toEqual({ ending: 'cancelled' });

  const elsewhere = await runJob(site, await createAccount(site, { friends: 1 }), { file: tierFile(1) });
  expect(elsewhere.status).toBe('success');
  const dryRun = await site.client.startDryRun(await createJob(site, first.account, { file: tierFile(100) }));
  expect(await dryRun.wait()).toMatchObject({ counts: { willUpdate: 100 } });

  await first.release();
  await first.handle.wait();
  expect([(await paused.progress()).phase, (await last.progress()).phase]).toEqual(['paused', 'waiting']);
  await paused.resume();
  await last.wait();
  expect((await friendsOf(site, first.account))[0].custom_attribute).toEqual({ tier: 'Last' });
});

test('a pause ends the reading of the file, and a resume starts it over', async () => {
  const { handle, release } = await readingJob();
  await handle.pause();
  await inPhase(handle, 'paused');
  await until('the match to end', async () => !(await isMatchWaiting()));
  await release();
  await handle.resume();
  expect(await handle.wait()).toMatchObject({ status: 'success', counts: { updated: 5 } });
});

test('a job that is cancelled while it reads its file has failed, and wrote nothing', async () => {
  const { account, id, handle, release } = await readingJob();
  await handle.cancel();
  expect(await endedJob(site, id)).toMatchObject({
    status: 'failed',
    stats: { cancelled: true, processed: 0 },
  });
  await release();
  expect(await written(account)).toBe(0);
});

test('a job that is cancelled before its message comes never runs', async () => {
  const account = await createAccount(site, { friends: 1 });
  const id = await createJob(site, account, { file: tierFile(1) });
  expect((await site.run(['cancel', String(id)])).status).toBe(0);
  expect(await (await site.client.startImport(id)).wait()).toEqual({ ending: 'finished', status: 'failed' });
  expect(await written(account)).toBe(0);
});

test('a wrong call gets one line and changes nothing', async () => {
  const job = await runJob(site, await createAccount(site, { friends: 1 }), { file: tierFile(1) });
  const handle = site.client.handle({ kind: 'import', id: job.id });
  await handle.wait();
  for (const command of ['pause', 'resume', 'cancel']) {
    const stderr = `Job ${job.id} has ended (success), so there is nothing to ${command}.\n`;
    expect(await site.run([command, String(job.id)])).toEqual({ status: 2, stdout: '', stderr });
    await expect(handle[command]()).rejects.toThrow(NotRunningError);
  }
  for (const command of ['pause', 'undo', 'status', 'errors', 'start']) {
    expect(await site.run([command, '987654321012'])).toEqual({
      status: 2,
      stdout: '',
      stderr: 'There is no job 987654321012.\n',
    });
  }
  expect(await jobRow(site, job.id)).toEqual(job);
});
