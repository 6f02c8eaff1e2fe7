// Whole imports of files as tills and people leave them.
import { expect, test } from 'vitest';
import { ANN, BEE, csv, Shop } from './support.js';

test.each([
  ['on a line of its own', `Phone,Tier\r\n${ANN},Gold\r\n\x1a`],
  ['after the last value', `Phone,Tier\r\n${ANN},Gold\x1a`],
])("DOS's end-of-file mark %s is no data", async (_, file) => {
  const shop = new Shop();
  expect((await shop.import(file, { Tier: 'tier' })).reasons).toEqual({});
  expect(shop.friends[ANN]).toEqual({ tier: '"Gold"' });
});

test.each([
  ['as it was written', (log) => log],
  ['saved with semicolons', (log) => log.replaceAll(',', ';')],
])("a log %s imports with its job's delimiter", async (_, save) => {
  const shop = new Shop();
  const { log } = await shop.import(csv('Phone;Tier', `${ANN};#N/A`), { Tier: 'tier' }, { delimiter: ';' });
  await shop.import(save(log.replace('#N/A', 'Gold')), { Tier: 'tier' }, { delimiter: ';' });
  expect(shop.friends[ANN]).toEqual({ tier: '"Gold"' });
});

test.each([{ era: 'buddhist' }, { century: 'past' }])('%o alone reads only whole years', async (option) => {
  const shop = new Shop();
  const file = csv('Phone,Born', `${ANN},15/03/2538`, `${BEE},15/03/38`);
  const { reasons } = await shop.import(file, { Born: { target: 'joined', ...option } });
  expect(reasons).toEqual({ 3: 'ambiguous_date' });
  expect(shop.friends[ANN]).toEqual({ joined: '"1995-03-15"' });
});

test('an email with its name marks a letterhead too', async () => {
  const shop = new Shop();
  await shop.import(csv('Phone,Cafe <shop@cafe.example>,Tier', 'Phone,Tier,City', `${ANN},Gold,Nan`), {
    Tier: 'tier',
  });
  expect(shop.friends[ANN]).toEqual({ tier: '"Gold"' });
});

test('a withheld cell that feeds two targets counts once', async () => {
  const map = ['tier', 'city'].map((key) => ({
    csvColumn: 'Note',
    target: `custom.${key}`,
    onInvalid: 'skip_cell',
  }));
  const { stats } = await new Shop().import(csv('Phone,Note', `${ANN},???`, `${ANN},Nan`), map);
  expect(stats.skippedCells).toBe(2);
});

test("each row of one friend's long log is added once, though all are pasted twice", async () => {
  const [shop, map] = [new Shop(), { Points: { target: 'total', mode: 'add' } }];
  const { log } = await shop.import(csv('Phone,Points', ...Array(1200).fill(`${ANN},x`)), map);
  const [header, ...lines] = log.replaceAll(`${ANN},x`, `${ANN},1`).trim().split('\r\n');
  await shop.import(csv(header, ...lines, ...lines), map);
  expect(shop.friends[ANN]).toEqual({ total: '1200' });
});
