// Nothing is added twice.
import { expect, test } from 'vitest';
import { createAccount, createJob, friendsOf, jobRow, phone, useSite } from '../support/cms.js';
import { row, workbookOf } from '../unit/files/support.js';

const site = useSite(['worker']);

const POINTS = { Points: { target: 'custom.points', mode: 'add' } };
const FILE = `Phone,Points\n${phone(1)},+10\n${phone(2)},ten\n${phone(3)},ten\n`;

async function shop(friends = 3) {
  const account = await createAccount(site, { friends });
  const start = async (id, options) => {
    await (await site.client.startImport(id, options)).wait();
    return jobRow(site, id);
  };
  return {
    account,
    start,
    run: async (file, { map = POINTS, ...options } = {}) =>
      start(await createJob(site, account, { file, map }), options),
    points: async () => (await friendsOf(site, account)).map((friend) => friend.custom_attribute?.points),
    log: async (job) => (await site.getFile((job.stats ?? job.validation).error_log_path)).toString(),
  };
}

test.concurrent('the same bytes add once, unless that is meant or the first import is undone', async () => {
  const { run, points } = await shop();
  const first = await run(FILE);
  for (const refused of [(await run(FILE)).stats, (await run(FILE, { dryRun: true })).validation]) {
    expect(refused.error).toEqual({
      code: 'already_imported',
      message: expect.stringContaining(`Job ${first.id} has already added`),
    });
  }
  expect((await run(FILE, { map: { Points: { ...POINTS.Points, target: 'custom.total' } } })).status).toBe(
    'partial',
  );
  await (await site.client.startUndo(first.id)).wait();
  await run(FILE);
  expect(await points()).toEqual([10, undefined, undefined]);
  await run(FILE, { again: true });
  expect(await points()).toEqual([20, undefined, undefined]);
});

test.concurrent("a log's cell is added once, however often and however corrected the log comes", async () => {
  const { run, points, log } = await shop();
  const rejected = await log(await run(FILE));
  const second = await run(rejected.replace(',ten,', ',1,'));
  await run(rejected.replaceAll(',ten,', ',2,'));
  await run((await log(second)).replace(',ten,', ',3,'), { again: true });
  expect(await points()).toEqual([10, 1, 2]);
});

test.concurrent('a log never adds what its own job added', async () => {
  const { run, points, log } = await shop(1);
  const map = { ...POINTS, Email: { target: 'email', onInvalid: 'skip_cell' } };
  const job = await run(`Phone,Points,Email\n${phone(1)},10,nope\n`, { map });
  const again = await run((await log(job)).replace('10,nope', '10.0,a@example.com'), { map });
  expect([again.stats.updated, await points()]).toEqual([1, [10]]);
});

test.concurrent('a rerun passes over the friends that its job has added to, even if the file has changed', async () => {
  const { run, start, points } = await shop();
  const job = await run(FILE);
  await site.putFile(job.file_path, `Phone,Points\n${phone(2)},5\n${phone(1)},10\n`);
  await site.sql(`update import_mapping_job set status = 'pending' where id = $1`, [job.id]);
  expect((await start(job.id)).stats).toMatchObject({ updated: 1, unchanged: 1 });
  expect(await points()).toEqual([10, 5, undefined]);
});

test.concurrent('a merged cell is added once for each friend, also where one of its rows comes in the log', async () => {
  const { run, points, log } = await shop(2);
  const rows = row('Phone', 'Points') + row(phone(1), '10') + row('typo1') + row('typo2');
  const job = await run(await workbookOf(rows, { merges: ['B2:B4'] }));
  await run((await log(job)).replace('typo1', phone(1)).replace('\ntypo2', `\n${phone(2)}`));
  expect(await points()).toEqual([10, 10]);
});

test.concurrent('a log cannot be combined', async () => {
  const { run, log } = await shop();
  const map = { Points: { target: 'custom.points', combine: 'sum', mode: 'set' } };
  const { stats } = await run(await log(await run(FILE, { map })), { map });
  expect(stats.error).toEqual({
    code: 'invalid_mapping',
    message: expect.stringContaining('Correct the original file'),
  });
});
