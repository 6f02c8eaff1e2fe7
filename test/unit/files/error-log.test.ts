import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { errorLogHeader, errorLogLines } from '../../../files/error-log/write.js';
import { isBlank } from '../../../rules/text.js';
import { Fault } from '../../../vocabulary/faults.js';
import { readRows, readTable, row, workbookOf } from './support.js';

const HEADER = ['Phone', 'Tier', 'City'];

function logOf(rows, reason = 'no_match', header = HEADER) {
  const skipped = rows.map((cells, index) => ({
    row: { number: index + 7, cells },
    fault: new Fault(reason, 'Why.'),
  }));
  return errorLogHeader(header) + errorLogLines(header, skipped).join('');
}

const isMalformed = ({ cells }) => !cells.slice(HEADER.length).every(isBlank);

it('writes a mark, the three columns and CRLF, and lets no formula run', () => {
  expect(
    logOf([
      ['+6681', '\0 =1+1', 'a\nb'],
      [-5, '@x', 'a;=1', ''],
    ]),
  ).toBe(
    '\uFEFFPhone,Tier,City,import_row,import_reason,import_message\r\n' +
      `'+6681,'=1+1,"a\nb",7,no_match,Why.\r\n` +
      `-5,'@x,"a;=1",8,no_match,Why.\r\n`,
  );
  expect(errorLogLines(HEADER, [])).toEqual([]);
});

it.each([
  [['1', '1', '200', 'Phuket'], '200 [extra cell] Phuket'],
  [['1', '1', '500', ''], '500 [extra cell]'],
  [['1', 'a', '', '=b', 'c'], '[extra cell] =b [extra cell] c'],
])('keeps the shifted row %j malformed, and its log the same', async (cells, last) => {
  const log = logOf([cells], 'malformed_row');
  expect(parse(log, { bom: true })[1][2]).toBe(last);
  const [again] = (await readTable(log)).rows;
  expect(isMalformed(again)).toBe(true);
  expect(logOf([again.cells], 'malformed_row')).toBe(log);
});

it('gives one line for each of many rows, in order', async () => {
  const rows = Array.from({ length: 250 }, (_, index) => [String(index), 'a\r\nb', '']);
  expect((await readTable(logOf(rows))).rows.map(({ cells }) => cells)).toEqual(rows);
});

it('imports a shifted row once it is corrected', async () => {
  const log = logOf([['1', '1', '200', 'Phuket']], 'malformed_row');
  expect(await readRows(log.replace('1,200 [extra cell] ', '1200,'))).toEqual([[2, '1', '1200', 'Phuket']]);
});

it.each([
  ['the three columns were deleted', 'Phone,Tier,City\n1,1,200 [extra cell] Phuket'],
  ['a separator was deleted', logOf([['1', 'a', 'b']]).replace('a,b', 'ab')],
  ['two separators were deleted', logOf([['1', 'a', 'b']]).replace('1,a,b', '1')],
  ['a separator was added', logOf([['1', 'a', 'b']]).replace('a,b', 'a,a,b')],
])('gives a malformed row when %s', async (_, log) => {
  expect((await readTable(log)).rows.map(isMalformed)).toEqual([true]);
});

it('keeps missing cells missing, unless they were filled in', async () => {
  const log = logOf([['1'], ['2', ''], ['3']]).replace('3,,', '3,Gold,');
  expect(await readRows(log)).toEqual([
    [2, '1'],
    [3, '2', ''],
    [4, '3', 'Gold'],
  ]);
});

it('keeps number cells numbers, unless they were retyped', async () => {
  const log = logOf([
    ['1', 1.234, 1234567890123450],
    ['2', 5.678, ''],
  ]).replace('2,5.678', '2,"5,6"');
  expect(await readRows(log)).toEqual([
    [2, '1', 1.234, 1234567890123450],
    [3, '2', '5,6', ''],
  ]);
});

it('drops the three columns wherever they stand, also in a workbook', async () => {
  const table = [
    ['Import_Message', 'Phone', 'import_row', "'+Tier", 'import_reason'],
    ['Why.', "'+6681", '7', "''=a", 'no_match'],
    ['Cleared by hand.', '', '8', '', 'no_match'],
  ];
  for (const file of [stringify(table), await workbookOf(table.map((cells) => row(...cells)).join(''))]) {
    expect(await readTable(file, ['+Tier'])).toEqual({
      header: ['Phone', '+Tier'],
      indexes: [1],
      rows: [{ number: 2, cells: ['+6681', "'=a"], logMessage: 'Why.' }],
    });
  }
});

it('leaves apostrophes alone in any other file', async () => {
  expect(await readRows("Phone,Tier,import_row\n'+66,'=a,1")).toEqual([[2, "'+66", "'=a", '1']]);
});

it('reads any log back as its rows', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...`a1 '=+-@＝",;\t\r\nก😀`), maxLength: 5 })
    .map((t) => t.trim());
  const cells = fc.array(text, { minLength: 1, maxLength: 3 }).filter((texts) => !texts.every(isBlank));
  await fc.assert(
    fc.asyncProperty(text, fc.array(cells, { minLength: 1 }), async (name, rows) => {
      const header = [name, 'Phone', 'Tier'];
      const log = logOf(rows, 'no_match', header);
      // csv-parse refuses a file that is not rectangular.
      expect(
        parse(log, { bom: true })
          .flat()
          .filter((cell) => /^([=+@＝\t\r]|-(?!\d+$))/.test(cell)),
      ).toEqual([]);
      const read = await readTable(log);
      expect([read.header, ...read.rows.map((row) => row.cells)]).toEqual([header, ...rows]);
    }),
    { seed: 2, numRuns: 300 },
  );
}, 60_000);
