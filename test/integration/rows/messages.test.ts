import { expect, test } from 'vitest';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';

const openShop = useShops();

const MAP = { Total: 'total', Joined: 'joined' };
const importRows = async (rows, options = {}) =>
  (await openShop()).import(csv('Phone,Total,Joined', ...rows), MAP, options);

test.each([
  [',x,y,z', 'malformed_row'],
  [',x', 'missing_key'],
  ['8.12E+08,x', 'damaged_number'],
  ['#N/A,x', 'spreadsheet_error'],
  ['081,x', 'invalid_mobile_no'],
  [`${STRANGER},x`, 'no_match'],
  [`${ANN},x,#N/A`, 'invalid_number'],
])('the row %s counts under its first fault, %s', async (row, reason) => {
  expect((await importRows([row])).stats.reasons).toEqual([{ reason, count: 1 }]);
});

test('a message names each faulty cell on one line, and shortens a long one', async () => {
  const { lines } = await importRows([`${STRANGER},x${'😀'.repeat(99)},"next\nweek"`]);
  expect(lines[0].import_message).toMatch(
    new RegExp(
      `^Phone: "${STRANGER}" matches no friend.* Total: "x(😀){24}…" is not a number.* Joined: "next week" is not a date`,
      'u',
    ),
  );
});

test('in Thai only the column names and the values are not Thai', async () => {
  const { lines } = await importRows(
    [`${ANN},1,`, `${ANN},2,`, `${BEE},ก,ข`, `${BEE},,`, `${STRANGER},,`, ',1', '1,2,3,4'],
    { language: 'th' },
  );
  expect(lines).toHaveLength(7);
  for (const { import_message } of lines) {
    expect(import_message.replace(/Phone|Total|Joined|CMS/g, '')).toMatch(/^[^a-z]*[ก-๙][^a-z]*$/i);
  }
});

test('rows that disagree, and a row that waits, are told the other row', async () => {
  const { lines } = await importRows([`${ANN},1,`, `${BEE},x,`, `${ANN},2,`, `${BEE},1,`]);
  expect(lines.map((line) => line.import_message)).toEqual([
    expect.stringMatching(/rows 2 and 4 give this friend different values.*combine.*merge/),
    expect.stringContaining('not a number'),
    expect.stringMatching(/rows 2 and 4/),
    expect.stringMatching(/^Row 3 is for the same friend/),
  ]);
});

test('every faulty cell is counted with its value, also in a row that matches nobody', async () => {
  const { stats } = await importRows([`${STRANGER},x,soon`, `${ANN},x,`, `${BEE},y,soon`, '081,,'], {
    dryRun: true,
  });
  expect(stats.faults).toEqual([
    { column: 'Total', reason: 'invalid_number', count: 3 },
    { column: 'Joined', reason: 'invalid_date', count: 2 },
    { column: 'Phone', reason: 'invalid_mobile_no', count: 1 },
  ]);
  expect(stats.faultyValues[0].values).toEqual([
    { value: 'x', count: 2, rows: [2, 3] },
    { value: 'y', count: 1, rows: [4] },
  ]);
});

test.each([
  ['en', 5],
  ['th', 5],
  ['en', 100_000],
])(
  'a message in %s names at most five of 999 bad cells, under names of %d letters',
  async (language, length) => {
    const names = Array.from({ length: 999 }, (_, index) => `c${index}`.padEnd(index < 5 ? length : 0, 'n'));
    const types = Object.fromEntries(names.map((_, index) => [`a${index}`, 'number']));
    const map = Object.fromEntries(names.map((name, index) => [name, `a${index}`]));
    const file = csv(`Phone,${names}`, `${ANN},${names.map(() => 'x'.repeat(60))}`);
    const { lines, stats } = await (await openShop({}, types)).import(file, map, { language });
    const { import_message: message, import_notes: notes } = lines[0];
    const named = message.match(/"x+…"/g).length;
    expect(named).toBe(length > 5 ? 4 : 5);
    expect(message).toContain(String(999 - named));
    expect(Math.max(message.length, notes.length)).toBeLessThanOrEqual(1000);
    expect(stats.faults).toHaveLength(999);
  },
);
