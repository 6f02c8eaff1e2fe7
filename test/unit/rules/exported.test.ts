import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyField } from '../../../db/bulk.js';
import { proposeAttribute } from '../../../features/attributes/rules/propose.js';
import { writeCsv } from '../../../features/export/formats/csv.js';
import { cellOf, columnsOf } from '../../../features/export/rules/columns.js';
import { toField } from '../../../files/error-log/write.js';
import { stampOf } from '../../../rules/exported/format.js';
import { RowReader } from '../../../rules/rows/row-reader.js';
import { catalog, keyOf, mappingFor, orReason, SEEDED, TH } from './support.js';

const [TAG, ID] = ['0123456789', `U${'a'.repeat(32)}`];
const NO_EDIT = undefined;

function readerFor(target, { isWorkbook = false, evidence = {}, ...options } = {}) {
  const mapping = mappingFor(target, options);
  const columns = [{ heading: 'Column', target: `${mapping.target.store}.${mapping.target.name}` }];
  const exported = { tag: TAG, columns, idIndex: 0, stampIndex: 2, isWorkbook };
  const layout = { header: ['Id', 'Column', 'Stamp'], keyIndex: 0, mappingIndexes: [1], exported };
  const plan = { key: keyOf('exact'), mappings: [mapping], locale: TH };
  return new RowReader(plan, layout, { padding: 0, evidence: [evidence] });
}

function comingBack(target, wentOut, cell, options?) {
  const cells = [ID, cell, stampOf(TAG, ID, [wentOut])];
  return orReason(readerFor(target, options).read({ number: 2, cells })[0]);
}

test.each([
  ['mobile_no', '0812345678', '812345678'],
  ['mobile_no', '0812345678', 812345678],
  ['mobile_no', '+66812345678', '66812345678'],
  ['mobile_no', '+8613812345678', '8.61381E+12'],
  ['mobile_no', 'not a phone', 'not a phone'],
  ['custom.tier', '007', '7'],
  ['custom.tier', '1.50', '1.5'],
  ['custom.tier', '1,000', 1000],
  ['custom.tier', '1E5', '1.00E+05'],
  ['custom.tier', '50%', '50.00%'],
  ['custom.tier', '1234567890123', '1.23457E+12'],
  ['custom.tier', '1234567890123456789', 1234567890123450000],
  ['custom.tier', '1234567890123456789', '1.23456789012346E+018'],
  ['custom.tier', 'true', 'TRUE'],
  ['custom.tier', '12/3', '12-Mar'],
  ['custom.tier', '12/3', '12/03/26'],
  ['custom.tier', '99/12', 'ธ.ค.-99'],
  ['custom.tier', '12/3', { format: 'partial_date', value: '2026-03-12', shown: '12-Mar' }],
  ['custom.tier', '2024-03-15', '3/15/2024'],
  ['custom.tier', '15/03/2024', '15/3/2567'],
  ['custom.tier', '2024-03-15 09:30:10', '15/3/2024 9:30'],
  ['custom.tier', '09:30', '9:30:00 AM'],
  ['custom.tier', ' two\r\nlines\u0007 ', 'two\nlines'],
  ['custom.tier', 'มาลี 🌸', 'มาลี ??'],
  ['custom.tier', '-', '-'],
  ['custom.tier', 'R&amp;D', 'R&amp;D'],
  ['custom.tier', "'=1", '=1'],
  ['custom.tier', '', ''],
  ['custom.total', '33.3333333333333333', '33.33333333'],
  ['custom.total', '1.234', '1,234'],
  ['custom.total', '1250', '1,250.00'],
  ['custom.vip', 'false', 'FALSE'],
  ['custom.joined', '2024-03-04', '4/3/2024'],
  ['custom.joined', '2024-03-04', '3/4/24'],
  ['custom.joined', '2024-03-15', '15/3/67'],
  ['custom.joined', '1899-12-30', { format: 'early_date', value: '1900-01-00', shown: '1900-01-00' }],
  ['custom.joined', '2024-03-04', { format: 'date', value: '2024-03-04', shown: '2024-03-04' }],
  ['custom.level', 'No longer an option', 'No longer an option'],
])('%s: %j that comes back as %j is no edit', (target, wentOut, cell) => {
  expect(comingBack(target, wentOut, cell)).toBe(NO_EDIT);
});

test.each([
  ['mobile_no', '0812345678', '812345679', '0812345679'],
  ['mobile_no', '065-111-2222', '0651112222', '0651112222'],
  ['custom.tier', 'gold', 'Gold', 'Gold'],
  ['custom.tier', 'a  b', 'a b', 'a b'],
  ['custom.tier', '7', '007', '007'],
  ['custom.tier', '007', '7', '7', { isWorkbook: true }],
  ['custom.tier', '12/3', '3/12', '3/12'],
  ['custom.tier', '1234567890123456', '1234567890123450', '1234567890123450'],
  ['custom.tier', '1234567890123', '9.87654E+12', 'damaged_number'],
  ['custom.tier', 'มาลี 🌸', 'มาลี', 'มาลี'],
  ['custom.tier', '', 'Gold', 'Gold'],
  ['custom.tier', 'Gold', '', null],
  ['custom.tier', 'Gold', '', NO_EDIT, { column: 'Renamed' }],
  ['custom.tier', 'Gold', 'Gold', NO_EDIT, { column: 'Renamed' }],
  ['custom.tier', 'Gold', '', NO_EDIT, { mode: 'fill' }],
  ['custom.total', '0', '', null],
  ['custom.total', '', 0, 0],
  ['custom.joined', '2024-03-04', '2024-04-03', '2024-04-03'],
  ['custom.joined', '2024-03-04', '3/4/2024', '2024-04-03', { evidence: { dmy: {} } }],
  ['custom.joined', '2024-03-04', '5/6/2024', 'ambiguous_date'],
  ['custom.tags', 'a, b', 'a', ['a']],
])('%s: %j that comes back as %j gives %j', (target, wentOut, cell, expected, options = {}) => {
  expect(comingBack(target, wentOut, cell, options)).toEqual(expected);
});

test('a row asks nothing and finds nobody without its own stamp, whole', () => {
  const reader = readerFor('custom.tier');
  const stamp = stampOf(TAG, ID, ['Gold']);
  const others = [
    '',
    stamp.slice(0, -1),
    `${stamp}.`,
    stampOf(TAG, `U${'b'.repeat(32)}`, ['Gold']),
    stampOf('9876543210', ID, ['Gold']),
  ];
  expect(reader.readKeys([ID, 'Silver', stamp])).toEqual([[ID]]);
  for (const cells of others.map((other) => [ID, 'Silver', other])) {
    expect(reader.readKeys(cells).map(orReason)).toEqual(['not_exported']);
    expect(reader.read({ number: 2, cells })).toEqual([NO_EDIT]);
  }
});

test('the quick way of writing a CSV gives what the rules give', async () => {
  const pieces = [...'aZ01฿กุ่ำ๛ .,;"\\\t\n\r=+-\'[]/?🌸é\u0007\u200bກ', '123456', 'true', '2024-03-15'];
  const cell = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(''));
  const columns = ['text', 'list', 'date'].map((kind) => ({ kind }));
  const rows = fc.array(fc.tuple(fc.oneof(fc.constant(ID), cell), cell, cell, cell), {
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(rows, async (stored) => {
      const page = Buffer.from(stored.map((row) => `${row.map(copyField).join('\t')}\n`).join(''));
      const expected = stored.map(([id, ...texts]) => {
        const cells = texts.map((text, at) => cellOf(columns[at], text));
        return `${[id, ...cells].map(toField)},${stampOf(TAG, id, cells)}\r\n`;
      });
      const written = await writeCsv({ tag: TAG, header: [], columns, pages: [page] }).toArray();
      expect(Buffer.concat(written).toString()).toBe(`\uFEFF\r\n${expected.join('')}`);
    }),
    SEEDED,
  );
});

test('headings are the labels, where those are distinct and safe', () => {
  const labels = {
    a: 'ระดับ',
    b: 'Email',
    c: 'Note',
    d: 'note',
    e: '=1+1',
    f: '1/2',
    g: 'import_notes',
    h: null,
  };
  const attributes = Object.entries(labels).map(([key, label]) => ({ key, label, dataType: 'string' }));
  expect(columnsOf({ fields: [], attributes }, 'en').map(({ heading }) => heading)).toEqual([
    'Phone number',
    'Email',
    'ระดับ',
    'Email (custom.b)',
    'Note (custom.c)',
    'note (custom.d)',
    'custom.e (=1+1)',
    'custom.f (1/2)',
    'custom.g (import_notes)',
    'h',
  ]);
});

test('a list that is edited keeps its other items whole', () => {
  const items = ['beans, dark', 'a;b', '5" card', '1,000', '[x]'];
  const cell = cellOf({ kind: 'list' }, JSON.stringify(items));
  expect(comingBack('custom.tags', cell, `${cell}, new`)).toEqual([...items, 'new']);
});

test.each([
  [['ใช่', 'ไม่ใช่', '', 'ใช่'], { type: 'boolean' }],
  [['Yes', 'No', 'Yes', 'Maybe', 'Yes', 'No'], { type: 'select', options: ['Yes', 'No', 'Maybe'] }],
  [['1', '0', '1', '1,250.50'], { type: 'number' }],
  [['007', '008', '120'], { type: 'string' }],
  [['3/4/2024', '15/3/2567', '-'], { type: 'date' }],
  [
    ['Tea, Coffee', 'Tea', 'Coffee', 'Tea, Cocoa', 'Cocoa'],
    { type: 'list', options: ['Tea', 'Coffee', 'Cocoa'] },
  ],
  [['Yes, often', 'Never', 'Yes, often', 'Never'], { type: 'select', options: ['Yes, often', 'Never'] }],
  [['Good beans', 'Slow, but kind', 'More seats'], { type: 'string' }],
  [[''], { type: 'string' }],
])('a column of %j is proposed as %j', (cells, expected) => {
  expect(proposeAttribute('Your drink?', cells, catalog, TH)).toEqual({
    key: 'your_drink',
    label: 'Your drink?',
    ...expected,
  });
});

test('a proposed key is free', () => {
  const keyFor = (heading) => proposeAttribute(heading, [], catalog, TH).key;
  expect(['Tier', 'ชอบอะไร'].map(keyFor)).toEqual(['tier_2', 'attribute_1']);
});
