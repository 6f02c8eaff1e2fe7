import { expect, test } from 'vitest';
import { apiSettings } from '../support/api.js';
import { attributesOf, phone, useSite } from '../support/cms.js';
import { FEED_FRIENDS, feedFile, filesWhen, guardsOf, SAVED, savedShop, sweep } from '../support/saved.js';

const site = useSite(['worker', 'api'], apiSettings);

const fileOf = (header, cellsOf, rows = FEED_FRIENDS) =>
  `${header}\n${Array.from({ length: rows }, (_, at) => `${phone(at + 1)},${cellsOf(at + 1)}\n`).join('')}`;
const points = (rows) => fileOf('Phone,Points', (n) => n, rows);
const ADD = { Points: { target: 'custom.points', mode: 'add' } };
const pointsOf = async (account, ...friends) => {
  const all = await attributesOf(site, account);
  return friends.map((n) => all[n - 1].points);
};
const reasonOf = ({ validation }) => validation.held[0].message;

test('a file that was added before is held, and goes in as a correction or once more', async () => {
  const { account, api, judged, send } = await savedShop(site, { file: points(30), map: ADD });
  const fuller = await send(points(40));
  expect([guardsOf(fuller), fuller.saved.addedBefore]).toEqual([['added_before'], { job: account.firstJob }]);
  expect(reasonOf(fuller)).toContain('column "Points"');
  expect((await api.post(`/jobs/${fuller.id}/start`)).body.code).toBe('job_held');

  await api.post(`/jobs/${fuller.id}/start`, { corrects: 999_999 });
  const refused = await judged(fuller.id);
  expect([guardsOf(refused), refused.validation.error.code]).toEqual([['added_before'], 'invalid_mapping']);
  const corrected = await site.run([
    'start',
    `${fuller.id}`,
    '--corrects',
    `${account.firstJob}`,
    '--by',
    'Mali',
    '--json',
  ]);
  expect(JSON.parse(corrected.stdout)).toMatchObject({ status: 'success', saved: { releasedBy: 'Mali' } });
  expect(await pointsOf(account, 30, 40)).toEqual([30, 40]);

  const same = await send(points(30));
  expect(guardsOf(same)).toEqual(['added_before', 'same_file']);
  expect((await api.post(`/jobs/${same.id}/start`, { again: true })).status).toBe(202);
  expect((await judged(same.id)).status).toBe('success');
  expect(await pointsOf(account, 30, 40)).toEqual([60, 40]);
  expect((await api.get(SAVED)).body.options).toEqual({ duplicates: 'agree', language: 'en' });
});

test('guards change alone, and without added_before only the same bytes are held', async () => {
  const job = { file: points(40), map: ADD };
  const { account, api, saved, send } = await savedShop(site, job, { without: ['more_errors'] });
  const flags = [
    '--account',
    `${account.id}`,
    '--without',
    'added_before',
    '--with',
    'more_errors',
    '--json',
  ];
  const changed = await site.run(['guards', saved.name, ...flags]);
  expect(JSON.parse(changed.stdout)).toEqual({ ...saved, without: ['added_before'] });
  expect((await send(points(39))).status).toBe('success');

  const without = ['unreadable', 'added_before', 'same_file'];
  expect((await api.post(`${SAVED}/guards`, { without })).body.without).toEqual(without);
  expect(guardsOf(await send(points(40)))).toEqual(['added_before']);
  expect(await pointsOf(account, 1)).toEqual([2]);
});

test('a folder that is copied imports nothing again, not even what lay there before the watch', async () => {
  const { account, api, saved, send } = await savedShop(site);
  const put = (name, tier) => site.putFile(saved.folder + name, feedFile({ tier }));
  await put('old.csv', 1);
  await api.post(`${SAVED}/watch`);
  for (const tier of [2, 3]) await send(feedFile({ tier }));
  for (const tier of [1, 2]) await put(`copy ${tier}.csv`, tier);
  await sweep(site);
  const copies = (await filesWhen(site, account, ['ended', 'ended', 'held', 'held'])).slice(2);
  const jobs = await Promise.all(copies.map(async ({ job }) => (await api.get(`/jobs/${job}`)).body));
  expect(jobs.map(({ saved }) => saved.held.map(({ fault }) => fault.code))).toEqual([
    ['held.same_file.folder'],
    ['held.same_file'],
  ]);
});

test('orders are held for a new status, but not for being few or all left out', async () => {
  const orders = (night, statusOf, rows) =>
    fileOf('Phone,Order,Status,Total', (n) => `${night}0${n},${statusOf(n)},100`, rows);
  const { account, api, send } = await savedShop(site, {
    file: orders(1, (n) => (n % 4 ? 'Paid' : 'Cancelled')),
    map: { Total: { ...ADD.Points, per: 'Order' } },
    options: { where: [{ csvColumn: 'Status', in: ['paid'] }] },
  });
  const few = await send(orders(2, () => 'PAID', 3));
  const none = await send(orders(3, () => 'Cancelled'));
  expect([few.status, none.status, none.saved.outcome]).toEqual(['success', 'success', 'imported']);
  expect((await api.get(SAVED)).body.lastGood).toMatchObject({ jobId: none.id, figures: { rows: 0 } });
  expect(guardsOf(await send(orders(3, () => 'Cancelled')))).toEqual(['same_file']);

  const shipped = await send(orders(4, (n) => (n > 1 ? 'Paid' : 'Shipped')));
  expect([guardsOf(shipped), reasonOf(shipped)]).toEqual([
    ['new_status'],
    expect.stringContaining('"Status" says "Shipped"'),
  ]);
  expect(await pointsOf(account, 2)).toEqual([200]);
});

test('balances that change every night go in, unless they have changed places with a column that is not read', async () => {
  const balances = (night, header = 'Phone,Points,Spend') =>
    fileOf(header, (n) => `${100 + n * night},${91_000 + 500 * n * night}`);
  const { send } = await savedShop(site, { file: balances(1), map: ADD });
  expect((await send(balances(2))).status).toBe('success');
  const swapped = await send(balances(3, 'Phone,Spend,Points'));
  expect([guardsOf(swapped), reasonOf(swapped)]).toEqual([
    ['swapped_columns'],
    expect.stringContaining('"Spend" and "Points"'),
  ]);
});

test('skipped cells hold a file, and so does a list that would lose many of its friends', async () => {
  const { send } = await savedShop(site, {
    file: points(40),
    map: [
      { csvColumn: 'Points', target: 'custom.points', onInvalid: 'skip_cell' },
      { value: ['VIP'], target: 'custom.tags', exclusive: true },
    ],
  });
  const bad = await send(fileOf('Phone,Points', (n) => (n > 5 ? n : 'many')));
  expect([guardsOf(bad), reasonOf(bad)]).toEqual([
    ['more_errors'],
    expect.stringContaining('column "Points"'),
  ]);
  const short = await send(points(27));
  expect([guardsOf(short), reasonOf(short)]).toEqual([
    ['too_few_rows'],
    expect.stringContaining('13 of the 40 friends'),
  ]);
});
