import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Cell } from '../../../rules/table.js';
import { Fault } from '../../../vocabulary/faults.js';
import { checkerFor, SEEDED } from './support.js';

const PHONE = '0812345678';
const COLUMNS = { Total: { target: 'custom.total' }, Joined: { target: 'custom.joined', mode: 'replace' } };

function checkAll(rows: Cell[][]) {
  const checker = checkerFor(COLUMNS, rows);
  return rows.map((row) => checker.check(row, 'one'));
}
const outcomes = (rows: Cell[][]) => checkAll(rows).map((got) => (got instanceof Fault ? got.reason : got));

test('a blank cell clears only in replace mode, and a missing one never', () => {
  expect(outcomes([[PHONE, ' ', ''], [PHONE]])).toStrictEqual([
    [undefined, null],
    [undefined, undefined],
  ]);
});

test.each([
  [['', 'x', 'y', 'z'], 'none', 'malformed_row'],
  [['', 'x'], 'none', 'missing_key'],
  [['8.12E+08', 'x'], 'none', 'damaged_number'],
  [['???', 'x'], 'none', 'damaged_text'],
  [['#N/A', 'x'], 'none', 'spreadsheet_error'],
  [['none', 'x'], 'none', 'no_match'],
  [[PHONE, 'x'], 'several', 'ambiguous_match'],
  [[PHONE, 'x', '#N/A'], 'one', 'invalid_number'],
] as const)('%j with %s friends is %s', (cells, friends, reason) => {
  expect(checkerFor(COLUMNS, []).check([...cells], friends)).toMatchObject({ reason });
});

test('the message names every faulty cell, and shortens a long one', () => {
  expect(checkerFor(COLUMNS, []).check([PHONE, `x${'😀'.repeat(99)}`, 'next\nweek'], 'none')).toHaveProperty(
    'message',
    'Phone: "0812345678" matches no friend of this account. Check it against the CMS. ' +
      `Total: "x${'😀'.repeat(24)}…" is not a number. Write one in digits, like 1234.5 or -20. ` +
      'Joined: "next week" is not a date. Write a real day, like 2024-03-15.',
  );
});

test('a message about doubt names the cells that raised it', () => {
  const [doubtful] = checkAll([
    [PHONE, '1,234', '3/4/2024'],
    [PHONE, '12,5', '25/3/2024'],
    [PHONE, '13,5', '3/25/2024'],
  ]);
  expect(doubtful).toHaveProperty(
    'message',
    expect.stringMatching(
      /1234 or 1.234, as the column also has "12,5" in row 3.*"25\/3\/2024" in row 3 and "3\/25\/2024" in row 4/,
    ),
  );
});

test('an option for another kind of column is ignored', () => {
  const options = { dateOrder: 'mdy', decimal: ',' };
  const columns = { Tier: { target: 'custom.tier', ...options }, Name: { target: 'firstname', ...options } };
  expect(checkerFor(columns, []).check([PHONE, '25/3/2024', '1.5'], 'one')).toEqual(['25/3/2024', '1.5']);
});

test('a malformed row quotes its surplus', () => {
  expect(checkAll([[PHONE, '1', '200', 'Phuket']])[0]).toHaveProperty(
    'message',
    expect.stringMatching(/"Phuket".*each value in its column/),
  );
});

test.each([
  ['every row has one', ['1,,', '2,, '], [1, 2]],
  ['one row has none', ['1,,', '2,'], ['malformed_row', 2]],
  ['one row has two', ['1,500,,', '2,,'], ['malformed_row', 2]],
  ["another row's is not blank", ['1,500,', '1,200,Phuket'], ['malformed_row', 'malformed_row']],
])('blank surplus cells, when %s', (_, lines, results) => {
  const rows = lines.map((line) => [PHONE, ...line.split(',')]);
  expect(outcomes(rows).map((got) => (typeof got === 'string' ? got : got[0]))).toEqual(results);
});

test('a malformed row gives no evidence, wherever it stands', () => {
  const row = [PHONE, '1,234', '3/4/2024'];
  const shifted = [PHONE, '12,5', '25/3/2024', ''];
  expect(outcomes([shifted, row])[1]).toBe('ambiguous_date');
  expect(outcomes([row, shifted])[0]).toBe('ambiguous_date');
  expect(outcomes([[...row, ''], shifted])[0]).toBe('ambiguous_number');
});

test.each([
  ['deleted', 'no_match', 'deleted'],
  ['duplicate', 'duplicate_key', 'several rows'],
  ['not_object', 'write_rejected', 'stored attributes'],
  ['constraint', 'write_rejected', 'one_email'],
] as const)('a row refused as %s is %s', (why, reason, words) => {
  const fault = checkerFor(COLUMNS, []).refuse([PHONE], why, 'one_email');
  expect(fault).toMatchObject({ reason, message: expect.stringMatching(`${PHONE}.*${words}`) });
});

test('any row gives one value for each mapping, or a fault that can be stored', () => {
  const targets = [
    'firstname',
    'email',
    'mobile_no',
    'custom.total',
    'custom.joined',
    'custom.vip',
    'custom.level',
  ];
  const columns = Object.fromEntries(targets.map((target) => [target, { target }]));
  const unit = fc.constantFrom(...'0129 .,-/:+(E#?@๑', '\0', '\ud83d', '2024', 'mar', 'Z');
  const cell = fc.oneof(fc.string({ unit }), fc.double(), fc.constant(''));
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 9 })), (rows) => {
      const checker = checkerFor(columns, rows);
      for (const got of rows.map((row) => checker.check(row, 'one'))) {
        if (got instanceof Fault) expect(JSON.stringify(got.message)).not.toMatch(/\\u(0000|d)/);
        else expect(got).toHaveLength(targets.length);
      }
    }),
    { ...SEEDED, numRuns: 200 },
  );
});
