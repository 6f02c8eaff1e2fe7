import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createCellReader, readGiven } from '../../../rules/cells/read.js';
import { hasLeadingPlus, hasShortYear, isFullName, isNoValue } from '../../../rules/cells/signs.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { Fault } from '../../../vocabulary/faults.js';
import { say } from '../../../words/index.js';
import { keyOf, mappingFor, orCode, readColumn, readingsOf, readWith, SEEDED, TH } from './support.js';

describe('values', () => {
  test.each([
    ['custom.level', ' ทอง ', { ทอง: 'gold' }, 'Gold'],
    ['custom.level', 'OR  ROSE', { 'or rose': 'Rose Gold' }, 'Rose Gold'],
    ['custom.level', 'ทองคำ', { ทอง: 'Gold' }, 'invalid_option'],
    ['custom.level', 'x', { x: 'Platinum' }, 'invalid_option'],
    ['custom.level', 2, { 2: 'Gold' }, 'Gold'],
    ['custom.total', '-', { '-': 0 }, 0],
    ['custom.total', '', { '': 0 }, 0],
    ['custom.total', '#N/A', { '#n/a': null }, undefined],
    ['custom.vip', 'x', { X: false }, false],
    ['custom.tier', 'x', { x: 'N/A' }, 'N/A'],
    ['custom.tier', '???', { '???': '???' }, '???'],
    ['custom.tier', 'a', { A: 'upper', a: 'lower' }, 'lower'],
    ['custom.tier', 'a', { a: 'b', b: 'c' }, 'b'],
    ['custom.tier', 'constructor', {}, 'constructor'],
    [
      'custom.tier',
      { format: 'partial_date', value: '2024-03-12', shown: '12-Mar' },
      { '12-Mar': '12/3' },
      '12/3',
    ],
    ['lastname', 'None', { none: 'None' }, 'None'],
    ['firstname', 'x', { x: 'too long' }, 'too_long'],
    ['custom.joined', 'x', { x: '1900-01-01' }, '1900-01-01'],
  ])('in %s, %j with %j gives %j', (target, cell, values, result) => {
    expect(readWith(target, cell, { values })).toEqual(result);
  });

  test('null clears in replace mode, but a missing cell is never replaced', () => {
    const read = createCellReader(
      mappingFor('custom.tier', { mode: 'replace', values: { x: null, '': 'y' } }),
      TH,
      {},
    );
    expect([read('x'), read(undefined)]).toEqual([null, undefined]);
  });

  test('a replaced cell is no evidence', () => {
    expect(readColumn('custom.total', ['1,234', '12,5'], { values: { '12,5': 12.5 } })).toEqual([1234, 12.5]);
  });
});

describe('a list', () => {
  const options = ['VIP', 'Songkran', 'Food, drinks', '2024'];

  test.each([
    ['b, a,c ,, a，d、e', {}, ['b', 'a', 'c', 'd', 'e']],
    ["11.11, '007, -, N/A", {}, ['11.11', '007']],
    ['["a, b", "c"]', {}, ['a, b', 'c']],
    ['[new], old', {}, ['[new]', 'old']],
    [1234.5, {}, ['1234.5']],
    [{ format: 'number', value: 1200, shown: '1,200 pts' }, {}, ['1,200 pts']],
    [' , ,', {}, undefined],
    ['[]', { mode: 'replace' }, null],
    ['a, ???', {}, 'damaged_text'],
    ['vip, SONGKRAN, Vip', { options }, ['VIP', 'Songkran']],
    ['food, drinks', { options }, ['Food, drinks']],
    [2024, { options }, ['2024']],
    ['bkk', { options }, 'invalid_option'],
    ['vip, bkk', { options }, 'invalid_option.item'],
    ['สงกรานต์, old, vip', { options, values: { สงกรานต์: 'songkran', OLD: null } }, ['Songkran', 'VIP']],
    ['both, c', { values: { both: 'a, b', a: 'z' } }, ['a', 'b', 'c']],
    ['a, b', { values: { 'a, b': '-' } }, ['-']],
  ])('%j with %j gives %j', (cell, options, result) =>
    expect(readWith('custom.tags', cell, options)).toEqual(result),
  );

  test('a fault carries its item', () => {
    const faults = readingsOf('custom.tags', ['vip, bkk', 'bkk,', 'vip, #REF!'], { options });
    expect(faults.map(({ params }) => params.item)).toEqual(['bkk', 'bkk', '#REF!']);
  });
});

test('count takes any cell that is not blank', () => {
  const counted = [
    'x',
    0,
    '0',
    '#N/A',
    '〃',
    'ไม่มี',
    { format: 'partial_date', value: '2024-03-12', shown: '12-Mar' },
  ];
  const blank = ['', ' ', 'N/A', '-', '0000-00-00', 'void'];
  expect(
    readColumn('custom.total', [...counted, ...blank], { combine: 'count', values: { void: null } }),
  ).toEqual([...counted.map(() => 1), ...blank.map(() => undefined)]);
});

test.each([
  ['custom.tier', 'N/A', 'N/A'],
  ['custom.tier', 5, '5'],
  ['custom.tier', ' ', undefined],
  ['custom.tier', 'ÁÒÅÕ', 'damaged_text.garbled'],
  ['custom.tier', ['a'], 'type_conflict.given_list'],
  ['custom.total', '+100', 100],
  ['custom.total', true, 'invalid_number'],
  ['custom.vip', false, false],
  ['custom.level', 'gold', 'Gold'],
  ['custom.joined', '15 มี.ค. 2567', '2024-03-15'],
  ['custom.joined', '03/04/2024', 'ambiguous_date.order'],
  ['email', 'none', 'invalid_email'],
  ['custom.tags', 'a, -', ['a', '-']],
  ['custom.tags', ['a, b', ' c', 'c', ''], ['a, b', 'c']],
])('for %s, the value %j gives %j', (target, given, result) => {
  expect(orCode(readGiven(mappingFor(target), TH, given))).toEqual(result);
});

describe('a formatted cell', () => {
  const number = (value, shown) => ({ format: 'number', value, shown });
  const houseNumber = { format: 'partial_date', value: '2024-03-12', shown: '12.3' };
  const bareYear = { format: 'early_date', value: '1905-07-16', shown: '16/7/1905' };
  const dayZero = { format: 'early_date', value: '1900-01-00', shown: '0/1/1900' };

  test.each([
    ['custom.tier', number(0.15, '15%'), '15%'],
    ['custom.tier', number(1234567890123456, 'M-1234567890123460'), 'damaged_number'],
    ['custom.total', number(0.15, '15%'), 0.15],
    ['custom.total', number(42, '42 kg'), 42],
    ['custom.vip', number(1, '1 ครั้ง'), true],
    ['custom.level', number(7, 'Gold'), 'Gold'],
    ['custom.level', number(1, 'Level 1'), '1'],
    ['mobile_no', number(812345678, 'Tel 812345678'), '0812345678'],
    ['mobile_no', number(812345678, '+66 812345678'), '0812345678'],
    ['mobile_no', number(912345678, '+886 912345678'), 'invalid_mobile_no.foreign'],
    ['custom.tier', houseNumber, 'damaged_text.made_date'],
    ['custom.tags', houseNumber, 'damaged_text.made_date'],
    ['custom.level', houseNumber, 'damaged_text.made_date'],
    ['custom.joined', houseNumber, 'ambiguous_date.hidden_part'],
    ['custom.total', houseNumber, 'invalid_number'],
    ['mobile_no', houseNumber, 'invalid_mobile_no'],
    ['custom.joined', bareYear, 'invalid_date.bare_year'],
    ['custom.tier', bareYear, 'invalid_date.bare_year'],
    ['custom.joined', dayZero, undefined],
    ['custom.tier', dayZero, undefined],
  ])('in %s, %j gives %j', (target, cell, result) => expect(readWith(target, cell)).toEqual(result));

  test.each([
    ['exact', number(42, 'M-42'), ['M-42']],
    ['exact', houseNumber, 'damaged_text.made_date'],
    ['exact', dayZero, []],
    ['phone', number(912345678, '+886 912345678'), ['+886912345678']],
  ])('as a %s key, %j gives %j', (kind, cell, keys) => {
    expect(orCode(createKeyReader(keyOf(kind), TH)(cell))).toEqual(keys);
  });
});

test.each([
  [hasShortYear, ['15/03/38', '03/04/24', '3 เม.ย. 98 18:30'], ['15/03/2538', '00/00/00', '12/3', 38]],
  [hasLeadingPlus, ['+100', ' +฿5'], ['100', '-5', '1E+5', '+', 100]],
  [isFullName, ['นายสมชาย ใจดี', 'Ann O’Neil', 'Dr. Jo van Dijk'], ['มาลี', 'คุณ มาลี', 'มาลี -', '12 Main St']],
  [isNoValue, [undefined, ' ', '-', 'ไม่มี'], ['0', 0, 'Null']],
])('%o tells %j from %j', (shows, some, others) => expect([...some, ...others].filter(shows)).toEqual(some));

test('any cell gives a value that can be stored, or a short fault in both languages', () => {
  const target = fc.constantFrom(
    ...[
      'firstname',
      'email',
      'mobile_no',
      'custom.total',
      'custom.joined',
      'custom.vip',
      'custom.level',
      'custom.tags',
    ],
  );
  const unit = fc.constantFrom(
    ...'0129 .,-/:+(E#?@๑[]"<>',
    '\0',
    '\ud83d',
    '\\u0000',
    '2024',
    'mar',
    'Z',
    'นาย',
  );
  const cell = fc.oneof(fc.string({ unit }), fc.double(), fc.constantFrom('["\\u0000a"]', '["\\ud83d"]'));
  fc.assert(
    fc.property(target, fc.array(cell), (target, cells) => {
      for (const reading of readingsOf(target, cells)) {
        const texts =
          reading instanceof Fault ? [say(reading, 'en'), say(reading, 'th')] : [reading ?? ''].flat();
        for (const text of texts) expect(String(text)).toMatch(/^[^\0\p{Surrogate}]{0,400}$/u);
      }
    }),
    SEEDED,
  );
});
