import { expect, test } from 'vitest';
import { phone } from '../../support/cms.js';
import { csv, useShops } from '../../support/shop.js';

const openShop = useShops({ CHUNK_SIZE: '2' });
const POINTS = { Points: { target: 'total', mode: 'add' } };
const FRIENDS = [1, 2, 3, 4, 5, 6].map(phone);
const open = () => openShop(Object.fromEntries(FRIENDS.map((friend) => [friend, {}])));
const points = (...amounts) =>
  csv('Phone,Points', ...amounts.map((amount, at) => `${FRIENDS[at]},${amount}`));
const totals = async (shop) => Object.values(await shop.friends()).flatMap(({ total }) => total ?? []);

test('a file that is saved anew is refused until it is undone, or meant again', async () => {
  const shop = await open();
  const first = await shop.import(points(5, 6), POINTS);
  const anew = points('5.0', 6).replaceAll(',', ';');
  expect((await shop.check(anew, POINTS)).fault).toMatchObject({
    code: 'already_imported.alike',
    params: { job: first.id, friends: 2 },
  });
  await shop.undo(first);
  await shop.import(anew, POINTS);
  await shop.import(points(5, '6.0'), POINTS, { again: true });
  expect(await totals(shop)).toEqual([10, 12]);
});

test('after 30 days a file is new again, and its job can no longer be corrected', async () => {
  const shop = await open();
  const { id } = await shop.import(points(5, 6), POINTS);
  await shop.site.sql(`update friendmap.run set finished_at = now() - interval '31 days' where job_id = $1`, [
    id,
  ]);
  expect((await shop.import(points(5, 6, 7), POINTS, { corrects: id })).fault.code).toBe(
    'already_imported.expired',
  );
  expect((await shop.import(points(5, 6, 7), POINTS)).status).toBe('success');
});

test("a correction names one of the account's own jobs", async () => {
  const { id } = await (await open()).import(points(5), POINTS);
  expect((await (await open()).import(points(5), POINTS, { corrects: id })).error).toBe('invalid_mapping');
});

test('a job and its log count as one', async () => {
  const shop = await open();
  const first = await shop.import(points(5, 'x', 'x', 'x', 'x'), POINTS);
  await shop.import(first.log.replaceAll(',x,', ',5,'), POINTS);
  expect((await shop.import(points(5, 5, 5, 5, 5), POINTS)).fault.params.job).toBe(first.id);
  await shop.import(points(5, 5, 5, 5, 5, 9), POINTS, { corrects: first.id });
  expect(await totals(shop)).toEqual([5, 5, 5, 5, 5, 9]);
});

test('after a correction, neither log nor a second copy adds again, and another amount stays already_added', async () => {
  const shop = await open();
  const first = await shop.import(points(5, 6, 'x', 'y'), POINTS);
  const correction = await shop.import(points(5, 60, 7, 'y'), POINTS, { corrects: first.id });
  expect(correction).toMatchObject({
    reasons: { 3: 'already_added', 5: 'invalid_number' },
    stats: { updated: 1, unchanged: 1 },
  });
  expect((await shop.import(correction.log.replace(',y,', ',8,'), POINTS)).reasons).toEqual({
    2: 'already_added',
  });
  await shop.import(first.log.replace(',x,', ',7,').replace(',y,', ',8,'), POINTS);
  await shop.import(points(5, 6, 7, 8, 9), POINTS, { corrects: correction.id });
  expect(await totals(shop)).toEqual([5, 6, 7, 8, 9]);
});

test('a correction finishes a cancelled import, from the very same bytes', async () => {
  const shop = await open();
  const file = points(1, 2, 3, 4, 5, 6);
  const { id, stats } = await shop.import(file, POINTS, { stopAfter: 1 });
  expect(stats).toMatchObject({ cancelled: true, updated: 2 });
  expect((await shop.import(file, POINTS, { corrects: id })).stats).toMatchObject({
    updated: 4,
    unchanged: 2,
  });
  expect(await totals(shop)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a correction of the wrong job is still refused for the one that it looks like', async () => {
  const shop = await open();
  const [monday, tuesday] = [
    await shop.import(points(1), POINTS),
    await shop.import(points(7, 8, 9), POINTS),
  ];
  expect((await shop.import(points(7, 8, 9, 4), POINTS, { corrects: monday.id })).fault.params.job).toBe(
    tuesday.id,
  );
});

test('a log that has lost its notes adds only as a correction', async () => {
  const shop = await open();
  const first = await shop.import(points(5, 'x'), POINTS);
  const bare = csv('Phone,Points,import_row,import_reason', `${FRIENDS[1]},6,3,invalid_number`);
  expect((await shop.import(bare, POINTS)).fault.code).toBe('already_imported.no_notes');
  for (const _time of [1, 2]) await shop.import(bare, POINTS, { corrects: first.id });
  expect(await totals(shop)).toEqual([5, 6]);
});
