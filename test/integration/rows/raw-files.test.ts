// Whole imports of files as tills and people leave them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ANN, BEE, csv, useShops } from '../../support/shop.js';

const openShop = useShops();

test.each([
  ['on a line of its own', `Phone,Tier\r\n${ANN},Gold\r\n\x1a`],
  ['after the last value', `Phone,Tier\r\n${ANN},Gold\x1a`],
])("DOS's end-of-file mark %s is no data", async (_, file) => {
  const shop = await openShop();
  expect((await shop.import(file, { Tier: 'tier' })).reasons).toEqual({});
  expect((await shop.friends())[ANN]).toEqual({ tier: 'Gold' });
});

test.each([
  ['as it was written', (log) => log],
  ['saved with semicolons', (log) => log.replaceAll(',', ';')],
])("a log %s imports with its job's delimiter", async (_, save) => {
  const shop = await openShop();
  const { log } = await shop.import(csv('Phone;Tier', `${ANN};#N/A`), { Tier: 'tier' }, { delimiter: ';' });
  await shop.import(save(log.replace('#N/A', 'Gold')), { Tier: 'tier' }, { delimiter: ';' });
  expect((await shop.friends())[ANN]).toEqual({ tier: 'Gold' });
});

test.each([{ era: 'buddhist' }, { century: 'past' }])('%o alone reads only whole years', async (option) => {
  const shop = await openShop();
  const file = csv('Phone,Born', `${ANN},15/03/2538`, `${BEE},15/03/38`);
  const { reasons } = await shop.import(file, { Born: { target: 'joined', ...option } });
  expect(reasons).toEqual({ 3: 'ambiguous_date' });
  expect((await shop.friends())[ANN]).toEqual({ joined: '1995-03-15' });
});

test('an email with its name marks a letterhead too', async () => {
  const shop = await openShop();
  await shop.import(csv('Phone,Cafe <shop@cafe.example>,Tier', 'Phone,Tier,City', `${ANN},Gold,Nan`), {
    Tier: 'tier',
  });
  expect((await shop.friends())[ANN]).toEqual({ tier: 'Gold' });
});

test('a withheld cell that feeds two targets counts once', async () => {
  const map = ['tier', 'city'].map((key) => ({
    csvColumn: 'Note',
    target: `custom.${key}`,
    onInvalid: 'skip_cell',
  }));
  const { stats } = await (await openShop()).import(csv('Phone,Note', `${ANN},???`, `${ANN},Nan`), map);
  expect(stats.skippedCells).toBe(2);
});

test("each row of one friend's long log is added once, though all are pasted twice", async () => {
  const [shop, map] = [await openShop(), { Points: { target: 'total', mode: 'add' } }];
  const { log } = await shop.import(csv('Phone,Points', ...Array(1200).fill(`${ANN},x`)), map);
  const [header, ...lines] = log.replaceAll(`${ANN},x`, `${ANN},1`).trim().split('\r\n');
  await shop.import(csv(header, ...lines, ...lines), map);
  expect((await shop.friends())[ANN]).toEqual({ total: 1200 });
});

test('a log keeps the doubt, until a cell is written anew', async () => {
  const shop = await openShop({ '0898765432': {}, '0651112222': {} });
  const map = { Born: 'joined' };
  const { log } = await shop.import(
    readFileSync(new URL('../../files/half-swapped.xlsx', import.meta.url)),
    map,
  );
  const again = await shop.import(log.replace('1990-03-04', '1990-04-03'), map);
  expect((await shop.friends())['0898765432']).toEqual({ joined: '1990-04-03' });
  expect(again.lines.find((line) => line.Phone === '0651112222').import_reason).toBe('ambiguous_date');
});

test("a filler phone's row matches nobody, and has no faulty cell", async () => {
  const shop = await openShop({ '0999999999': {} });
  const { lines, stats } = await shop.import(csv('Phone,Tier', '0999999999,Gold'), { Tier: 'tier' });
  expect(lines).toMatchObject([
    { import_reason: 'no_match', import_message: expect.stringContaining('filler') },
  ]);
  expect(stats.faults).toEqual([]);
});

test('Thai that only looks the same is one column name, and one value', async () => {
  const [known, typed] = ['น้ำแดง', 'น\u0e4d\u0e49าเเดง'];
  const file = csv(`Phone,${typed}`, `${ANN},${typed}`, `${ANN},${known}`);
  const { stats } = await (await openShop()).import(file, { [known]: 'tier' });
  expect(stats).toMatchObject({ updated: 1, merged: 1 });
});
