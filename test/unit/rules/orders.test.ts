import { expect, test } from 'vitest';
import { resembles } from '../../../rules/changes/resemblance.js';
import { isOrderColumn, isStatusColumn } from '../../../rules/orders/columns.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { catalogWithTags, TH } from './support.js';

test.each([
  ...[
    'Order',
    'Order Number',
    'order_id',
    'OrderNo',
    'Receipt no.',
    'Invoice #',
    'Bill No',
    'Transaction ID',
  ].map((name) => [name, true]),
  ...['เลขที่ใบเสร็จ', 'หมายเลขคำสั่งซื้อ', 'เลขที่บิล', 'รหัสออเดอร์', 'ใบเสร็จเลขที่'].map((name) => [name, true]),
  ...['Orders', 'Order Total', 'Order Date', 'Order Status', 'Billing Name', 'ยอดคำสั่งซื้อ', 'วันที่ใบเสร็จ'].map(
    (name) => [name, false],
  ),
])('%s names an order: %s', (name, expected) => {
  expect(isOrderColumn(name, ['12'])).toBe(expected);
});

test.each([
  ['Name', ['#1001', '', '#TH1002'], true],
  ['Name', ['#1001', 'Ann'], false],
  ['Name', ['', ''], false],
  ['Member', ['#1001'], false],
])('%s with %j names an order: %s', (name, cells, expected) => {
  expect(isOrderColumn(name, cells)).toBe(expected);
});

test.each([
  ...['Status', 'Financial Status', 'order_state', 'Voided?', 'สถานะการสั่งซื้อ'].map((name) => [name, true]),
  ...['State', 'Branch', 'Member Status', 'สถานะสมาชิก', 'Refunded Amount'].map((name) => [name, false]),
])('%s is a status: %s', (name, expected) => {
  expect(isStatusColumn(name)).toBe(expected);
});

test.each([
  [1, 1, 1, false, true],
  [10, 10, 5, false, true],
  [10, 11, 5, false, false],
  [100, 5, 3, false, false],
  [100, 5, 3, true, true],
  [6, 100, 3, true, false],
  [100, 2, 2, true, false],
  [0, 0, 0, false, false],
])(
  'jobs of %d and %d friends, %d alike, varying %s, look alike: %s',
  (ours, theirs, shared, amountsVary, expected) => {
    expect(resembles({ ours, theirs, shared, amountsVary })).toBe(expected);
  },
);

const total = { csvColumn: 'Total', target: 'custom.total' };
const asOf = { csvColumn: 'Time', target: 'custom.joined', asOf: true };

test.each([
  ['per_counts', [{ ...total, per: 'Order' }]],
  ['per_counts', [{ ...total, per: 'Order', mode: 'add', combine: 'max' }]],
  ['per_counts', [{ ...total, per: 'Order', mode: 'fill', combine: 'sum' }]],
  ['as_of_sets', [{ ...asOf, onInvalid: 'skip_cell' }]],
  ['as_of_counts', [asOf, { ...total, mode: 'add' }]],
  ['misfit_option', [{ ...total, asOf: true }]],
  ['option_needs', [{ csvColumn: 'Tags', target: 'custom.tags', exclusive: true }]],
  ['exclusive_gives', [{ value: 'vip', target: 'custom.tags', exclusive: true, mode: 'remove' }]],
])('%s refuses %j', (variant, mappings) => {
  const plan = () => makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalogWithTags, TH);
  expect(plan).toThrow(
    expect.objectContaining({ fault: expect.objectContaining({ code: `invalid_mapping.${variant}` }) }),
  );
});
