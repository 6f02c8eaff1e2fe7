import { describe, expect, test } from 'vitest';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';
import { row, workbookOf } from '../../unit/files/support.js';

const openShop = useShops({ CHUNK_SIZE: '1' });

test.each([
  [{ combine: 'max' }, 9, 9],
  [{ combine: 'max' }, 2, 5],
  [{ combine: 'min' }, 0, 0],
  [{ combine: 'min' }, 'many', 3],
  [{ combine: 'max', mode: 'set' }, 9, 5],
])('%j over a stored %j gives %j', async (mapping, stored, total) => {
  const shop = await openShop({ [ANN]: { total: stored } });
  await shop.import(csv('Phone,A', `${ANN},3`, `${ANN},5`), { A: { target: 'total', ...mapping } });
  expect(await shop.friend(ANN)).toEqual({ total });
});

describe('asOf', () => {
  const MAP = { Time: { target: 'joined', asOf: true }, Consent: 'vip' };
  const answers = (...rows) => csv('Phone,Time,Consent', ...rows.map((cells) => `${ANN},${cells}`));

  test.each([
    [['2025-11-01 09:00,yes', '2025-11-01 09:00,no'], false, {}],
    [['2025-11-01T03:00:00Z,no', '1/11/2025 9:30 AM,yes', '25/10/2025,yes'], false, {}],
    [['2025-11-02,yes', '2025-11-01 23:00,perhaps'], true, {}],
    [['2025-11-02,perhaps', '2025-11-01,yes'], undefined, { 2: 'invalid_boolean', 3: 'other_row_skipped' }],
    [['2025-11-01,yes', ',no'], undefined, { 2: 'other_row_skipped', 3: 'invalid_date' }],
    [['2100-01-01,yes'], undefined, { 2: 'invalid_date' }],
  ])('%j gives %j, and skips %j', async (rows, vip, skipped) => {
    const shop = await openShop();
    expect((await shop.import(answers(...rows), MAP)).reasons).toEqual(skipped);
    expect((await shop.friend(ANN)).vip).toBe(vip);
  });

  test('the time is remembered, also of an answer that changed nothing, and undone with it', async () => {
    const shop = await openShop();
    const send = (cells) => shop.import(answers(cells), MAP);
    await send('2025-11-01 09:00,no');
    const evening = await send('2025-11-01 18:00,no');
    expect(await send('2025-11-01 12:00,yes')).toMatchObject({
      status: 'success',
      stats: { filtered: 1, older: 1 },
    });
    expect(await shop.undo(evening)).toEqual({ restored: 0, kept: 0 });
    await send('2025-11-01 12:00,yes');
    expect(await shop.friend(ANN)).toEqual({ joined: '2025-11-01', vip: true });
  });

  test('on a day whose time is not known, a row only fills', async () => {
    const shop = await openShop({ [ANN]: { joined: '2025-11-01' } });
    expect((await shop.import(answers('2025-11-01 09:00,no'), MAP)).stats.updated).toBe(1);
    expect((await shop.import(answers('2025-11-01 12:00,yes'), MAP)).reasons).toEqual({ 2: 'same_day' });
    await shop.import(answers('2025-11-02 09:00,no'), MAP);
    await shop.edit(ANN, { joined: '2025-11-03' });
    expect((await shop.import(answers('2025-11-03 12:00,yes'), MAP)).reasons).toEqual({ 2: 'same_day' });
  });

  test('an error log cannot be imported with it', async () => {
    const shop = await openShop();
    const { log } = await shop.import(answers('soon,yes'), MAP);
    expect((await shop.import(log, MAP)).error).toBe('invalid_mapping');
  });
});

describe('exclusive', () => {
  const VIP = { value: 'vip', target: 'custom.tags', exclusive: true };
  const [CHO, DAO] = ['0651112222', '0623334444'];
  const tagged = (more = {}) =>
    openShop({
      ...Object.fromEntries([ANN, BEE, CHO, DAO].map((own) => [own, { tags: ['bkk', 'vip'] }])),
      ...more,
    });
  const holders = async (shop) =>
    Object.entries(await shop.friends()).flatMap(([own, { tags }]) => (tags?.includes('vip') ? own : []));

  test('the check shows who loses it, the import takes it in this account only, and undo gives it back', async () => {
    const [shop, other] = [await tagged(), await tagged()];
    const [before, file] = [await shop.friends(), csv('Phone', ANN, BEE)];
    expect((await shop.check(file, [VIP])).stats).toMatchObject({
      removedFrom: 2,
      holders: 4,
      changes: Array(2).fill({ row: 0, from: ['bkk', 'vip'], to: ['bkk'] }),
    });
    const job = await shop.import(file, [VIP]);
    expect(job).toMatchObject({
      status: 'success',
      stats: { total: 2, processed: 2, unchanged: 2, removedFrom: 2 },
    });
    expect([await holders(shop), await other.friends()]).toEqual([[ANN, BEE], before]);
    await shop.undo(job);
    expect((await shop.friend(CHO)).tags).toEqual(['bkk', 'vip']);
  });

  test('a friend keeps it if a skipped row could mean them, and loses it if `where` leaves them out', async () => {
    const shop = await tagged({ twin: { mobile_no: CHO, tags: ['vip'] } });
    const file = csv('Phone,Total,List', `${ANN},1,a`, `${BEE},x,a`, `${CHO},1,a`, `${DAO},1,b`);
    await shop.import(file, [VIP, { csvColumn: 'Total', target: 'custom.total' }], {
      where: [{ csvColumn: 'List', in: ['a'] }],
    });
    expect(await holders(shop)).toEqual([ANN, BEE, CHO, 'twin']);
  });

  test('a hidden row and an older one name their friends too', async () => {
    const shop = await tagged({ [CHO]: { tags: ['vip'], joined: '2025-12-01' } });
    const rows = [
      row('Phone', 'Time'),
      row(ANN, '2025-11-01'),
      row(BEE, '2025-11-01').replace('<row', '<row hidden="1"'),
      row(CHO, '2025-11-01'),
    ];
    const job = await shop.import(await workbookOf(rows.join('')), [
      VIP,
      { csvColumn: 'Time', target: 'custom.joined', asOf: true },
    ]);
    expect(job.reasons).toEqual({ 3: 'hidden_row' });
    expect(await holders(shop)).toEqual([ANN, BEE, CHO]);
  });

  test('a file that matches nobody, its log and a stopped job remove nothing', async () => {
    const shop = await tagged();
    const { log } = await shop.import(csv('Phone', STRANGER), [VIP]);
    await shop.import(log.replace(STRANGER, ANN), [VIP]);
    await shop.import(csv('Phone', ANN, BEE), [VIP], { stopAfter: 2 });
    expect(await holders(shop)).toEqual([ANN, BEE, CHO, DAO]);
  });
});
