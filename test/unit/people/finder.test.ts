import { expect, test } from 'vitest';
import { searchFile } from '../../../features/people/forget/read-whole-file.js';
import { Finder } from '../../../features/people/rules/finder.js';
import { KeyReader } from '../../../rules/people/keys.js';
import { cellText } from '../../../rules/table.js';
import { fileOf, row, windows874, workbookParts, zipOf } from '../files/support.js';

const reader = new KeyReader({ country: 'TH', timeZone: 'Asia/Bangkok' });
const finderOf = (field, value) =>
  new Finder({ keys: reader.readLeniently(field, value), names: [] }, reader);

test.each([
  [
    ['mobile_no', '081-234-5678'],
    [
      '0812345678',
      '812345678',
      '+66 (0)81 234 5678',
      '0066812345678',
      '66812345678',
      '๐๘๑๒๓๔๕๖๗๘',
      "'0812345678",
    ],
    ['0812345679', '10812345678', '08123456789', '+886 812345678'],
  ],
  [
    ['mobile_no', '0812345678'],
    ['021112222 หรือ 081.234.5678', 'call 0812345678.', '0812345678.0'],
    ['2345678'],
  ],
  [['mobile_no', '+81 90 1234 5678'], ['+819012345678', '001 81 90-1234-5678'], ['09012345678']],
  [['mobile_no', '081234567'], ['081-234-567'], ['0812345678']],
  [
    ['email', 'Ann@Example.com'],
    [
      'ANN@EXAMPLE.COM',
      'mailto:ann@example.com.',
      'Ann <ann@example.com>',
      'ａｎｎ＠example.com',
      'a@b.c;ann@example.com',
    ],
    ['joann@example.com', 'jo.ann@example.com', 'ann@example.com.au', 'ann@exampleXcom'],
  ],
  [
    ['mobile_no', '0823456789'],
    ['082  -  345  -  6789', '&#48;82 345 678&#57;', '(+66) 82\u200b345 6789'],
    [],
  ],
  [['email', 'ann@example.com'], ['ann&#64;example.com'], []],
  [['custom.member', 'M-1042'], [], ['M-1042']],
])('%j is found in its spellings, and in no other key', ([field, value], spellings, others) => {
  const finder = finderOf(field, value);
  expect(spellings.filter((text) => !finder.mayHold(text) || finder.find(text).length !== 1)).toEqual([]);
  expect(others.filter((text) => finder.find(text).length > 0)).toEqual([]);
});

test.each([
  ['ann@example.com.csv', true],
  ['member_ANN@example.com-2026.xlsx', true],
  ['jo.ann@example.com.csv', false],
  ['ann@example.community.csv', false],
])('the name %s is hers: %s', (name, isHers) => {
  expect(finderOf('email', 'ann@example.com').isInName(name)).toBe(isHers);
});

async function isFoundIn(content, options = {}) {
  const finder = finderOf('mobile_no', '0812345678');
  let isFound = false;
  const text = (piece) => {
    isFound ||= finder.find(piece).length > 0;
  };
  const table = () => (rows) => rows.flatMap(({ cells }) => cells.map(cellText)).forEach(text);
  await searchFile(fileOf(content), [{ legacyEncoding: 'windows-874', ...options }], { table, text });
  return isFound;
}

const first = ['name="First"', row('Phone')];
const FILES = {
  'Thai digits in Windows-874': (n) => windows874(`ชื่อ,เบอร์\nสมชาย ใจดี,๐๘๑๒๓๔๕๖๗${'๐๑๒๓๔๕๖๗๘๙'[n]}\n`),
  'UTF-16': (n) => Buffer.from(`\uFEFFPhone\n081234567${n}\n`, 'utf16le'),
  'UTF-16 without its mark': (n) => Buffer.from(`Phone\n081234567${n}\n`, 'utf16le'),
  'a CSV whose quote never closes': (n) => `Name,Phone\n"Ann,1\n${'x,y\n'.repeat(20_000)}Bo,081234567${n}\n`,
  'a number in a hidden sheet': (n) =>
    zipOf(
      workbookParts({
        sheets: [first, ['name="B" state="hidden"', `<row><c><v>81234567${n}</v></c></row>`]],
      }),
    ),
  "a cell's comment": (n) =>
    zipOf({ ...workbookParts({ sheets: [first] }), 'xl/comments1.xml': `<t>081234567${n}</t>` }),
};

test.each(Object.keys(FILES))('a search reaches %s', async (name) => {
  expect(await isFoundIn(await FILES[name](8))).toBe(true);
  expect(await isFoundIn(await FILES[name](9))).toBe(false);
});

test('a file that cannot be searched is not passed as clean', async () => {
  await expect(isFoundIn('%PDF-1.7')).rejects.toMatchObject({ code: 'malformed_file' });
  await expect(isFoundIn(await zipOf({ 'a.csv': 'x' }))).rejects.toMatchObject({ code: 'malformed_file' });
});
