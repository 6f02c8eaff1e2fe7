import { describe, expect, it } from 'vitest';
import { contactKind } from '../../../files/header/contacts.js';
import { say } from '../../../words/index.js';
import { readRows, readTable, row, workbookOf } from './support.js';

describe('a letterhead', () => {
  it.each([
    '02-123-4567',
    '(02) 123 4567 ต่อ 12',
    '02-123-4567-8',
    '081-234-5678, 089-876-5432',
    '+81 3-1234-5678',
    '๐๘๑๒๓๔๕๖๗๘',
    812345678,
    21234567,
    'shop@cafe.example',
  ])('has %s', (cell) => {
    expect(contactKind(cell)).toBeDefined();
  });

  it.each([
    2024,
    20240315,
    25670315,
    '2024-03-15',
    '31-03-2024',
    '01.03.2024 10',
    '2023-2024',
    '202401-202403',
    '1000-5000',
    'Phone 2',
    'Price @ 7%',
    'LINE@',
    '@shop.th',
  ])('is not told by a column named %s', (cell) => {
    expect(contactKind(cell)).toBeUndefined();
  });

  it.each([
    ['is passed over', 'Phone,02-123-4567,Tier,Gold\n\nTier,Phone\na,1\n', 3],
    ['of two rows is passed over', 'Phone,021234567,Tier\nPhone,a@b.example,Tier\nPhone,Tier\n1,a\n', 3],
    ['is the header if no other row can be', 'Phone,Tier,shop@cafe.example\n1,a,\n', 1],
    [
      'is the header if it is only repeated',
      'Phone,Tier,a@b.example\n1,a,\nPhone,Tier,a@b.example\n2,b,\n',
      1,
    ],
  ])('%s', async (_, file, headerRow) => {
    expect(await readTable(file)).toMatchObject({ headerRow });
  });
});

describe('headerRow', () => {
  it('is used although an earlier row would do, and far down', async () => {
    const file = `Phone;Tier\n${'x\n'.repeat(698)}Tier;Phone\na;1\n`;
    expect(await readTable(file, undefined, { headerRow: 700 })).toMatchObject({
      indexes: [1, 0],
      rows: [{ number: 701 }],
    });
  });

  it('names the columns by letter when it is 0, as many as most rows have or the job uses', async () => {
    const file = '1,a\n2,b\n3,c,d\n';
    expect(await readTable(file, ['a', 'B'], { headerRow: 0 })).toMatchObject({
      header: ['A', 'B'],
      rows: { length: 3 },
    });
    expect((await readTable(file, ['C'], { headerRow: 0 })).header).toEqual(['A', 'B', 'C']);
    const book = await workbookOf(row('1') + row('2', 'b'));
    expect(await readRows(book, ['A', 'B'], { headerRow: 0 })).toEqual([
      [1, '1', ''],
      [2, '2', 'b'],
    ]);
  });

  it.each([0, 2])('%d is ignored by an error log', async (headerRow) => {
    const log = 'A,B,import_row,import_reason,import_message,import_notes\n1,a,7,no_match,,\n';
    expect(await readTable(log, ['A'], { headerRow })).toMatchObject({
      isLog: true,
      headerRow: 1,
      rows: [{ cells: ['1', 'a'] }],
    });
  });

  it.each([
    ['named_row', 1, 'Row 1, which was chosen as the header, has "Title"'],
    ['blank_row', 2, 'nothing in row 2'],
    ['blank_row', 9, 'nothing in row 9'],
    ['letters', 0, 'its columns are "A", "B"'],
  ])('fails as %s when it is %d', async (cause, headerRow, words) => {
    await expect(readTable('Title\n\nPhone,Tier\n1,a\n', undefined, { headerRow })).rejects.toMatchObject({
      fault: { code: `missing_column.${cause}` },
      message: expect.stringContaining(words),
    });
  });

  it('is suggested for a file that begins with data', async () => {
    await expect(readTable('0812345678,a\n0898765432,b\n')).rejects.toThrow('seems to have no header');
  });
});

it('takes no header for a picture, whatever its first letters', async () => {
  expect(await readRows('BMI,GIFT\n1,a\n', ['BMI'])).toEqual([[2, '1', 'a']]);
});

it('keeps a message short in both languages, whatever the names', async () => {
  const names = (letter) => Array.from({ length: 20 }, (_, index) => `${index}${letter.repeat(40_000)}`);
  const { fault } = await readTable(`${names('a').join()}\n1,2\n`, names('b')).catch((error) => error);
  expect(JSON.stringify(fault).length).toBeLessThan(1000);
  expect(say(fault, 'en').length).toBeLessThan(1000);
  expect(say(fault, 'th')).toMatch(/^ไฟล์นี้ไม่มีคอลัมน์ชื่อ .{1,900}$/);
});

describe('a later header', () => {
  const below = (line) => `Phone,Tier,City,Note\n081,Gold,Nan,\n${line}\n082,Nan,Gold,\n`;

  it.each([
    ['has two columns swapped', 'Phone,City,Tier,Note'],
    ['has the key elsewhere', 'Tier,Phone,City,Note'],
    ['has only unused columns swapped', 'Phone,Tier,Note,City'],
    ['is spelt otherwise, after a byte order mark', '\uFEFF"PHONE", city ,tier,Note'],
    ['has gained a column', 'Phone,Email,Tier,City,Note'],
    ['has lost a column', 'Phone,City,Note'],
  ])('fails the file if it %s', async (_, line) => {
    await expect(readRows(below(line))).rejects.toMatchObject({
      code: 'malformed_file',
      message: expect.stringMatching(/^Row 3 repeats the header \(row 1\).*delete row 3/),
    });
  });

  it('fails a sheet too, far below the first rows', async () => {
    const rows = row('Phone', 'Tier') + row('081', 'Gold').repeat(2000) + row('Tier', 'Phone');
    await expect(readRows(await workbookOf(rows))).rejects.toThrow('Row 2002 repeats the header');
  });

  it.each([
    ['the same header again', 'phone,Tier,City,Note'],
    ['the same header with a further column', 'Phone,Tier,City,Note,Email'],
    ["a customer whose cells are columns' names", '083,City,Tier,Phone'],
    ['the heading of a summary', 'Tier,Count'],
  ])('is not %s', async (_, line) => {
    expect(await readRows(below(line))).toHaveLength(3);
  });

  it('is not looked for in a file without a header', async () => {
    expect(await readRows('A,B\nB,A\n', ['A', 'B'], { headerRow: 0 })).toHaveLength(2);
  });
});
