import { expect, test } from 'vitest';
import { faultsOfFixes } from '../../../features/proposal/rules/fix-faults.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { ANN, BEE, csv, useShops } from '../../support/shop.js';
import { catalog, TH } from '../../unit/rules/support.js';

const openShop = useShops();

const fix = (row, csvColumn, value) => ({ row, csvColumn, value });
const totals = async (shop) => Object.values(await shop.friends()).map(({ total }) => total && String(total));

test.each([
  ['one of two like cells', [`${ANN},ask`, `${BEE},ask`], fix(2, 'Total', '95'), ['95', undefined]],
  ['a key', ['081234567,1', `${BEE},2`], fix(2, 'Phone', ANN), ['1', '2']],
  ['a row after a blank line', [`${ANN},1`, '', `${BEE},ask`], fix(4, ' total', 7), ['1', '7']],
  ['a row that ends before it', [ANN, `${BEE},2`], fix(2, 'Total', '5'), ['5', '2']],
  ["the column's only sign", [`${ANN},+50`, `${BEE},2`], fix(2, 'Total', '50'), ['50', '2']],
  ['a cell to a blank', [`${ANN},1`, `${BEE},2`], fix(2, 'Total', ''), [undefined, '2']],
])('a fix mends %s', async (_, rows, own, stored) => {
  const shop = await openShop();
  await shop.import(csv('Phone,Total', ...rows), { Total: 'total' }, { fixes: [own] });
  expect(await totals(shop)).toEqual(stored);
});

test.each([
  [[fix(3, 'Total', '1')], 'fix_row'],
  [[fix(1, 'Total', '1')], 'fix_row'],
  [[fix(2, 'Points', '1')], 'fix_column'],
  [[fix(2, 'Note', '1')], 'fix_column'],
  [[fix(2, 'Total', '1'), fix(2, 'TOTAL', '1')], 'fixed_twice'],
])('the fixes %j are refused as %s', async (fixes, variant) => {
  const shop = await openShop();
  const { fault } = await shop.import(
    csv('Phone,Total,Note,Note', `${ANN},1,,`),
    { Total: 'total' },
    { fixes },
  );
  expect(fault.code).toBe(`invalid_mapping.${variant}`);
});

test("a row that is still skipped is logged as mended, and the log's own rows can be fixed", async () => {
  const [shop, map] = [await openShop(), { Total: 'total', Joined: 'joined' }];
  const file = csv('Phone,Total,Joined', `${BEE},1,`, `${ANN},ask,soon`);
  const { log, lines } = await shop.import(file, map, { fixes: [fix(3, 'Total', '95')] });
  expect(lines).toMatchObject([{ Total: '95', import_row: '3', import_reason: 'invalid_date' }]);
  await shop.import(log, map, { fixes: [fix(2, 'Joined', '2024-03-15')] });
  expect((await shop.friends())[ANN]).toEqual({ total: 95, joined: '2024-03-15' });
});

test('a cell that is both key and target has one fault', async () => {
  const { stats } = await (await openShop()).import(csv('Phone', '081234'), [
    { csvColumn: 'Phone', target: 'mobile_no' },
  ]);
  expect(stats.faults).toEqual([{ column: 'Phone', reason: 'invalid_mobile_no', count: 1 }]);
});

test.each([
  ['Phone', '081234', ['invalid_mobile_no']],
  ['Phone', ANN, []],
  ['email', 'ann at shop', ['invalid_email']],
  ['Joined', '31/02/2024', ['invalid_date']],
  ['Ignored', '#REF!', []],
])('%s typed as %s has the faults %j', (csvColumn, value, reasons) => {
  const mappings = [
    { csvColumn: 'Email', target: 'email' },
    { csvColumn: 'Joined', target: 'custom.joined' },
  ];
  const plan = makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalog, TH);
  const faults = faultsOfFixes(plan, [fix(2, csvColumn, value)]);
  expect(faults.map(({ fault }) => fault.code.split('.')[0])).toEqual(reasons);
});
