import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FOR_SPREADSHEETS } from '../../../files/error-log/formulas.js';
import { NotesFormat } from '../../../files/error-log/notes.js';
import { readLog } from '../../../files/error-log/stored.js';
import { writeLog } from '../../../files/error-log/write.js';
import { wordedLog } from '../../support/downloads.js';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';
import { inline, readRows, readTable, row, workbookOf } from '../../unit/files/support.js';

const openShop = useShops();

const MAP = { Tier: 'tier', City: 'city' };
const TYPED = { Total: 'total', 'วันที่ "สมัคร"': 'joined' };
const HEADER = ['Phone', ...Object.keys(TYPED)];

const logOf = async (...rows) => (await (await openShop()).import(csv('Phone,Tier,City', ...rows), MAP)).log;
const typedLog = async (...rows) =>
  (await (await openShop()).import(stringify([HEADER, ...rows]), TYPED)).log;
const reasonsOf = async (file, map = MAP, options = {}) =>
  Object.values((await (await openShop()).import(file, map, options)).reasons);
const rewritten = async (log) => String(await buffer(writeLog(await readLog(Readable.from([log])))));
const records = (log) => parse(log, { bom: true });

/** What Ann holds once the log has her phone in place of the stranger's. */
async function annFrom(log, map = TYPED, { stored = {}, ...options } = {}) {
  const shop = await openShop({ [ANN]: stored });
  await shop.import(typeof log === 'string' ? log.replaceAll(STRANGER, ANN) : log, map, options);
  return (await shop.friends())[ANN];
}

test('a log has a byte order mark, the four columns and CRLF, and lets no formula run', async () => {
  expect(await logOf('+6681,\0 =1+1,"a\nb"', '-5,@x,a;=1')).toMatch(
    /^\uFEFFPhone,Tier,City,import_row,import_reason,import_message,import_notes\r\n'\+6681,'=1\+1,"a\nb",2,invalid_mobile_no,.*\r\n-5,'@x,"a;=1",3,.*\r\n$/,
  );
});

test.each([
  [`${ANN},1,200,Phuket`, '200 [>>] Phuket'],
  [`${ANN},1,500,`, '500 [>>]'],
  [`${ANN},a,,=b,c`, '[>>] =b [>>] c'],
])('the shifted row %s stays malformed, round after round', async (line, last) => {
  const first = await logOf(line, `${BEE},a,b`);
  const second = (await (await openShop()).import(first, MAP)).log;
  for (const log of [first, second])
    expect(records(log)[1].slice(2, 5)).toEqual([last, '2', 'malformed_row']);
});

test('a shifted row goes in once it is corrected', async () => {
  const log = (await logOf(`${ANN},1,200,Phuket`)).replace('1,200 [>>] ', '1200,');
  expect(await annFrom(log, MAP)).toEqual({ tier: '1200', city: 'Phuket' });
});

test('a row that was cut off stays out until its mark is deleted', async () => {
  const { log } = await (await openShop()).import(`Phone,Tier,City\n${BEE},a,b\n${ANN},Gol`, MAP);
  expect(await reasonsOf(log)).toEqual(['malformed_row']);
  expect(await annFrom(log.replace('Gol,[>>]', 'Gold,'), MAP)).toEqual({ tier: 'Gold' });
});

test.each([
  ['the four columns were deleted', () => csv('Phone,Tier,City', `${ANN},1,200 [>>] Phuket`)],
  ['a separator was deleted', (log) => log.replace('a,b', 'ab')],
  ['two separators were deleted', (log) => log.replace(',a,b', '')],
  ['a separator was added', (log) => log.replace('a,b', 'a,a,b')],
])('a row is malformed when %s', async (_, edit) => {
  expect(await reasonsOf(edit(await logOf(`${STRANGER},a,b`)))).toEqual(['malformed_row']);
});

test('missing cells stay missing, unless they were filled in', async () => {
  const log = (await logOf('1', '2,', '3')).replace('\n3,,', '\n3,Gold,');
  expect(await readRows(log)).toEqual([
    [2, '1'],
    [3, '2', ''],
    [4, '3', 'Gold'],
  ]);
});

test("a workbook's cells keep their type and format, unless they were retyped", async () => {
  const styles =
    '<numFmts><numFmt numFmtId="164" formatCode="0%"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="16"/></cellXfs>';
  const line = (...cells) =>
    `<row>${inline(STRANGER)}${cells.map(([style, value]) => `<c s="${style}"><v>${value}</v></c>`).join('')}</row>`;
  const file = await workbookOf(
    row('Phone', 'Tier', 'City') + line([0, 1.234], [1, 0.15]) + line([0, 5.678], [2, 45363]),
    { styles },
  );
  const { log } = await (await openShop()).import(file, MAP);
  const [first, second] = await readRows(file);
  expect(typeof first[3]).toBe('object');
  expect(await readRows(log.replace('5.678', '"5,6"'))).toEqual([first, second.with(2, '5,6')]);
});

test('a hidden row stays hidden in its log, unless the job takes hidden rows', async () => {
  const file = await workbookOf(
    row('Phone', 'Tier', 'City') + row(ANN, 'Gold').replace('<row', '<row hidden="1"'),
  );
  const { log } = await (await openShop()).import(file, MAP);
  expect(await reasonsOf(log, MAP, { headerRow: 7 })).toEqual(['hidden_row']);
  expect(await annFrom(log, MAP, { hiddenRows: 'import' })).toEqual({ tier: 'Gold' });
});

test("the log's columns come off wherever they stand, also in a workbook", async () => {
  const table = [
    ['Import_Message', 'Phone', 'import_row', "'+Tier", 'import_reason', 'IMPORT_NOTES'],
    ['Why.', "'+6681", '7', "''=a", 'no_match', ''],
    ['Cleared by hand.', '', '8', '', 'no_match', ''],
  ];
  for (const file of [stringify(table), await workbookOf(table.map((cells) => row(...cells)).join(''))]) {
    expect(await readTable(file, ['+Tier'])).toMatchObject({
      header: ['Phone', '+Tier'],
      indexes: [1],
      rows: [{ number: 2, cells: ['+6681', "'=a"] }],
    });
  }
});

test('apostrophes are left alone in any other file', async () => {
  expect(await readRows("Phone,Tier,import_row\n'+66,'=a,1")).toEqual([[2, "'+66", "'=a", '1']]);
});

test('any log reads back as its rows', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...`a1 '=+-@＝",;\t\r\nก😀`), maxLength: 5 })
    .map((each) => each.trim());
  const cells = fc.array(text, { maxLength: 2 }).map((texts) => [STRANGER, ...texts]);
  const check = async (rows) => {
    const file = stringify([['Phone', 'Tier', 'City'], ...rows], { quoted: true });
    const { log } = await (await openShop()).import(file, MAP);
    // csv-parse refuses a file that is not rectangular.
    expect(
      records(log)
        .flat()
        .filter((cell) => /^([=+@＝\t\r]|-(?!\d+$))/.test(cell)),
    ).toEqual([]);
    expect(await readRows(log)).toEqual(await readRows(file));
    expect(log).toBe(stringify(records(log), { ...FOR_SPREADSHEETS, bom: true }));
    expect(await rewritten(log)).toBe(log);
  };
  await fc.assert(fc.asyncProperty(fc.array(cells, { minLength: 1, maxLength: 150, size: 'max' }), check), {
    seed: 2,
    numRuns: 30,
  });
});

test('an ambiguous number stays ambiguous, round after round, until the mapping decides', async () => {
  const second = (
    await (await openShop()).import(await typedLog([ANN, '1,234', ''], [BEE, '12,5', '']), TYPED)
  ).log;
  expect(await reasonsOf(second, TYPED)).toEqual(['ambiguous_number']);
  expect(await annFrom(second, { Total: { target: 'total', decimal: ',' } })).toEqual({ total: 1.234 });
});

test('a date does not follow the few that are left in the log', async () => {
  const log = await typedLog([ANN, '', '03/04/2024'], [BEE, '', '25/03/2024'], [STRANGER, '', '03/25/2024']);
  expect(await reasonsOf(log, TYPED)).toEqual(['ambiguous_date', 'no_match']);
});

test('the date order survives moved columns, another separator, a workbook and a deleted message', async () => {
  const log = await typedLog([STRANGER, '5', '03/04/2024'], [BEE, '', '03/25/2024']);
  const [header, ...rows] = records(log.replace(STRANGER, ANN)).map((cells) =>
    cells.toSpliced(5, 1).reverse(),
  );
  const table = [header.map((name) => name.toUpperCase()), ...rows];
  for (const file of [
    stringify(table, { delimiter: ';' }),
    await workbookOf(table.map((cells) => row(...cells)).join('')),
  ]) {
    expect(await annFrom(file)).toEqual({ total: 5, joined: '2024-03-04' });
  }
});

test('a download in Thai keeps its notes, even if its Thai is lost, and shows a row that has slid', async () => {
  const file = csv('Phone,Joined', `${STRANGER},03/04/2024`, `${BEE},03/25/2024`);
  const map = { Joined: 'joined' };
  const log = await wordedLog((await (await openShop()).import(file, map)).log, 'th');
  const garbled = log.replace(/\p{Script=Thai}/gu, '?');
  for (const each of [log, garbled]) {
    expect(await annFrom(each, map)).toEqual({ joined: '2024-03-04' });
    expect(await reasonsOf(each.replace(`${STRANGER},`, `${ANN} `), map)).toEqual(['malformed_row']);
  }
  expect(await annFrom(log, map, { delimiter: ';' })).toEqual({ joined: '2024-03-04' });
});

test('a message is said in the other language with its cells, its numbers and its own cure', async () => {
  const file = csv('Phone,Tier,Email,Total', `${ANN},Gold,,`, `${ANN},Tin,,`, `${BEE},,a@b.co c@d.co,Tin`);
  const map = { Tier: 'tier', Email: 'email', Total: 'total' };
  const { log } = await (await openShop()).import(file, map);
  const [, conflict, , faults] = records(await wordedLog(log, 'th')).map((cells) => cells[6]);
  expect(conflict).toMatch(/^Tier: "Gold" .*แถว 2 กับแถว 3/);
  expect(faults).toMatch(/^Email: "a@b.co c@d.co" มีหลายอีเมล.* Total: "Tin" ไม่ใช่ตัวเลข/);
});

test('a message is never read, whatever it says', async () => {
  const [header, line] = records(await typedLog([STRANGER, '', '03/04/2024']));
  const forged = line
    .with(0, ANN)
    .with(5, `x (In the original file, ${HEADER[2]} has dates with the day first.)`);
  expect(await reasonsOf(stringify([header, forged]), TYPED)).toEqual(['ambiguous_date']);
});

test("release 0.1.0's lines are read with their notes, as a log of their own and in today's", async () => {
  const note = ` (In the original file, ${HEADER[2]} has dates with the month first.)`;
  const lines = [
    [ANN, '1.234', '03/04/2024', '2', 'no_match', `Why.${note} (Number cells: 1.234)`],
    [BEE, '5', '', '3', 'no_match', 'Why. (The row ended after column 2.)'],
    [STRANGER, '1', '200 [extra cell] x', '4', 'malformed_row', 'Why.'],
  ];
  const map = {
    Total: { target: 'total', decimal: ',' },
    [HEADER[2]]: { target: 'joined', mode: 'replace' },
  };
  const old = stringify([[...HEADER, 'import_row', 'import_reason', 'import_message'], ...lines]);
  const header = [...HEADER, 'import_row', 'import_reason', 'import_message', 'import_notes'];
  const withBlankNotes = stringify([header, ...lines.map((line) => [...line, ''])]);
  const withoutMessages = stringify(records(await rewritten(old)).map((record) => record.toSpliced(5, 1)));
  for (const log of [old, withBlankNotes, withoutMessages, await wordedLog(old, 'th')]) {
    const shop = await openShop({ [BEE]: { joined: '2020-01-01' } });
    expect((await shop.import(log, map)).reasons).toEqual({ 4: 'malformed_row' });
    expect(await shop.friends()).toEqual({
      [ANN]: { total: 1.234, joined: '2024-03-04' },
      [BEE]: { total: 5, joined: '2020-01-01' },
    });
  }
});

test('a stored log gives its rows with their faulty cells', async () => {
  const { header, batches } = await readLog(Readable.from([await typedLog([ANN, '=x', 'soon'])]));
  const rows = (await Readable.from(batches).toArray()).flat();
  expect(header).toEqual(HEADER);
  expect(rows).toMatchObject([{ number: 2, reason: 'invalid_number', cells: [ANN, '=x', 'soon'] }]);
  expect(new NotesFormat(header).read(rows[0].notes).faulty).toEqual([1, 2]);
});

test("a message quotes no other row's cell", async () => {
  const conflict = records(await logOf(`${ANN},Gold,`, `${ANN},Silver,`));
  expect(conflict[1][5]).toMatch(/^Tier: "Gold" is in doubt: rows 2 and 3 /);
  expect(conflict[1].join()).not.toContain('Silver');
  expect(await typedLog([ANN, '1,234', ''], [BEE, '12,5', ''])).not.toContain('12,5');
});

test("a NUL in one account's header does not stop another's log", async () => {
  await (await openShop()).import(csv('Phone,Tier,City,Un\0used', `${ANN},Gold,Nan,x`), MAP);
  const shop = await openShop();
  const { log } = await shop.import(stringify([HEADER, [ANN, 'many', '']]), TYPED);
  expect((await shop.import(log.replace(',many,', ',5,'), TYPED)).status).toBe('success');
  expect(await shop.site.sql(`select from friendmap.staging where layout ->> 'origin' is null`)).toEqual([]);
});
