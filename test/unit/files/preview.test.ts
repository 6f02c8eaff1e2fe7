import { expect, it } from 'vitest';
import { sampleEncodings } from '../../../files/encoding-samples.js';
import { previewTable } from '../../../files/preview.js';
import { fileOf, readTable, row, windows874, workbookOf, workbookParts, zipOf } from './support.js';

const PEOPLE = '0812345678,Gold\n0898765432,Silver\n0651112222,Gold\n';

it.each([
  ['commas', 'Phone,Tier\n081,Gold', 'Phone/Tier'],
  ['semicolons among commas', 'Phone;Tier\n081;a, b, c\n082;d, e, f', 'Phone/Tier'],
  ['decimal commas', 'Phone;Total, THB;Tier\n081;1,5;a\n082;2,5;b', 'Phone/Total, THB/Tier'],
  ['pipes inside cells', 'Phone,Tags\n081,a|b|c\n082,d|e|f', 'Phone/Tags'],
  ['quoted tabs', '"Phone"\t"Tier"\n"081"\t"a"', 'Phone/Tier'],
  ['one column', 'Phone\n081\n082', 'Phone'],
  ['one column under a title', 'Members\n\nPhone\n081\n082', 'Phone'],
  ['a padded title', 'Members,,\nPhone,Name,Tier\n081,Ann,Gold', 'Phone/Name/Tier'],
  ['a title with a comma', 'Members, March\n\nPhone,Tier\n081,Gold', 'Phone/Tier'],
  [
    'months as names',
    'Sales\nPhone,2024-01,2024-02\n081,Gold,Silver\n082,Gold,Silver',
    'Phone/2024-01/2024-02',
  ],
  ['names that end in colons', 'Phone:,Tier:\n081,Gold', 'Phone:/Tier:'],
  ['details as wide as the table', 'Shop:,Siam\nPhone,Tier\n081,Gold', 'Phone/Tier'],
  ['a title with a comma over semicolons', 'Members, March, all\nPhone;Tier\n081;Gold', 'Phone/Tier'],
  ['report details', 'Shop:,Siam\nDate,2024-03-15\nPhone,Name,Tier\n081,Ann,Gold', 'Phone/Name/Tier'],
  ['grouped headings', 'Member,,Card,\nPhone,Name,Tier,Total\n081,Ann,Gold,5', 'Phone/Name/Tier/Total'],
  ['a row of units', 'Phone,Total,Joined\n,THB,date\n081,5,2024-03-15', 'Phone/Total/Joined'],
  ['a full row of units', 'Phone,Total,Joined\ntext,THB,date\n081,5,2024-03-15', 'Phone/Total/Joined'],
  ['only text', 'Member,Tier\nAnn,Gold\nBee,Gold,extra\nCho,Gold', 'Member/Tier'],
  ['nameless columns', 'Phone,,Note,Note,Tier\n081,a,b,c,Gold', 'Phone//Note/Note/Tier'],
  ['years as names', 'Sales\nPhone,2023,2024\n081,5,6\n082,7,8', 'Phone/2023/2024'],
  ['years as names over text', 'Phone,2023,2024\n081,Gold,Silver\n082,Gold,Silver', 'Phone/2023/2024'],
  ['member codes as keys', 'Code,Tier\nM001,Gold\nM002,Gold\n1003,Gold', 'Code/Tier'],
  ['mostly blank data', 'Title\nPhone,A,B,C\n081,,,\n082,,,', 'Phone/A/B/C'],
  ['Thai', 'รายชื่อสมาชิก\nเบอร์โทร,ระดับ\n๐๘๑,ทอง', 'เบอร์โทร/ระดับ'],
  ['an error log', 'Phone,Tier,import_row,import_reason,import_message\n081,a,2,no_match,Why', 'Phone/Tier'],
  ['a letterhead', `Phone,02-123-4567,Email,shop@cafe.example\n\nPhone,Tier\n${PEOPLE}`, 'Phone/Tier'],
  ['a letterhead that looks like data', `02-123-4567,Siam Cafe\nPhone,Tier\n${PEOPLE}`, 'Phone/Tier'],
  ['a letterhead under a title', `Siam Cafe\n02-123-4567,Bangkok\nMember,Tier\n${PEOPLE}`, 'Member/Tier'],
  ['a title as wide', `Siam Cafe,March\nเบอร์โทร,Tier\n${PEOPLE}`, 'เบอร์โทร/Tier'],
  [
    'a title as wide, and an empty row',
    'Siam Cafe,Silom,March\n\nCode,Name,Tier\nM001,Ann,a\nM002,Bee,b',
    'Code/Name/Tier',
  ],
  ['a title as wide that says so', 'Sales report,March\nCode,Tier\nM001,a\nM002,b', 'Code/Tier'],
  [
    'a title as wide with a date',
    'Day,2024-03-15\nName,Joined\nAnn,2024-01-02\nBee,2024-01-03',
    'Name/Joined',
  ],
  ['a name that is also a value', 'Phone,VIP\n0812345678,VIP\n0898765432,VIP', 'Phone/VIP'],
  ['a remark in place of a phone', `Phone,Tier\n0861234567,Gold\ncall her,New\n${PEOPLE}`, 'Phone/Tier'],
  ['a header that is repeated', `Phone,Tier\n${PEOPLE}Phone,Tier\n${PEOPLE}`, 'Phone/Tier'],
  ['months over numbers', 'Name,2024-01,2024-02\nAnn,500,600\nBee,700,800', 'Name/2024-01/2024-02'],
])('finds the header with %s, and the import reads the same rows', async (_, file, names) => {
  const { header, headerRow, sample } = await previewTable(fileOf(file), {});
  expect(header.join('/')).toBe(names);
  for (const options of [{ headerRow }, {}]) {
    const table = await readTable(file, [...new Set(header.slice(0, 2))].filter(Boolean), options);
    expect(table).toMatchObject({ header, headerRow, rows: sample });
  }
});

it.each([
  ['phones', PEOPLE, 'A/B', 3],
  ['one row', '0812345678,Gold', 'A/B', 1],
  ['emails', 'Ann,ann@shop.example\nBee,bee@shop.example', 'A/B', 2],
  ['LINE ids', `U${'a'.repeat(32)}\nU${'b'.repeat(32)}`, 'A', 2],
  ['member codes', 'M001,Gold\nM002,Gold\nM003,Silver', 'A/B', 3],
  ['a customer without a phone', `0861234567,Gold\nไม่มี,New\n${PEOPLE}`, 'A/B', 5],
  ['a footer', `${PEOPLE}Total,three\n`, 'A/B', 4],
  ['a title', `Members\n${PEOPLE}`, 'A/B', 4],
  ['a shifted row', `0861234567,Go,ld\n${PEOPLE}`, 'A/B', 4],
])('loses no row of a file without a header: %s', async (_, file, names, count) => {
  const { header, headerRow, sample } = await previewTable(fileOf(file), {});
  expect([headerRow, header.join('/'), sample.length]).toEqual([0, names, count]);
});

it('shows the top rows as they stand, and a sample from below the row that is named', async () => {
  const file = fileOf(`\n${'title\n'.repeat(98)}Phone;Tier\n${'081;a\n'.repeat(999)}`);
  const { header, headerRow, top, sample } = await previewTable(file, { headerRow: 100 });
  expect([header, headerRow, top.length, sample.length]).toEqual([['Phone', 'Tier'], 100, 30, 499]);
  expect([top[0], sample[0]]).toEqual([
    { number: 2, cells: ['title'] },
    { number: 101, cells: ['081', 'a'] },
  ]);
});

it('takes the lower row of a header that is two rows high', async () => {
  const rows = row('Phone', 'Card', 'Sales') + row('', 'Tier', 'Total') + row('0812345678', 'Gold', '5');
  const preview = await previewTable(fileOf(await workbookOf(rows, { merges: ['A1:A2'] })), {});
  expect(preview).toMatchObject({ headerRow: 2, header: ['Phone', 'Tier', 'Total'] });
});

it.each([
  ['empty_file.blank', '\n'],
  ['empty_file.only_header', 'Phone,Tier\n'],
  ['malformed_file.open_quote', 'Phone,Tier\n081,"a\n'],
  ['missing_column.quoted_lines', '"Phone,Tier"\n"081,a"\n'],
  ['unreadable_encoding.misfit', Buffer.from(`Phone\n${'081\n'.repeat(99_999)}\xb7`, 'latin1')],
])('throws %s', async (code, file) => {
  await expect(previewTable(fileOf(file), {})).rejects.toMatchObject({ fault: { code } });
});

it.each([
  ['empty_file.blank', ''],
  ['empty_file.only_header', row('Total')],
  ['file_too_large.columns', '<row><c r="XFD1"><v>1</v></c></row>'],
  ['malformed_file.damaged', '<row>'],
])('lists the sheets although the first is %s', async (code, rows) => {
  const sheets = [
    ['name="Cover"', rows],
    ['name="Data"', `${row('Total')}<row><c><v>1.5</v></c></row>`],
  ];
  const file = fileOf(await zipOf(workbookParts({ sheets })));
  const book = { format: 'xlsx', sheets: ['Cover', 'Data'] };
  expect(await previewTable(file, {})).toMatchObject({
    ...book,
    sheet: 'Cover',
    header: [],
    fault: { fault: { code } },
  });
  const second = await previewTable(file, { sheet: 2 });
  expect(second).toMatchObject({ ...book, sheet: 'Data', header: ['Total'], sample: [{ cells: [1.5] }] });
  expect(second.fault).toBeUndefined();
});

it.each([
  ['a CSV', () => `Phone\n${'081\n'.repeat(99_999)}`],
  [
    'a workbook',
    () => zipOf(workbookParts({ sheets: [['name="A"', row('Phone').repeat(50_000)]] }), { compress: false }),
  ],
])('stops reading %s once its caller has gone', async (_, make) => {
  const file = fileOf(await make());
  const controller = new AbortController();
  let bytes = 0;
  const read = async (...call) => {
    const result = await file.read(...call);
    bytes += result.bytesRead;
    if (bytes > 150_000) controller.abort();
    return result;
  };
  const preview = previewTable({ ...file, read }, { signal: controller.signal });
  await expect(preview).rejects.toMatchObject({ name: 'AbortError' });
  expect(bytes).toBeLessThan((await file.stat()).size * 0.75);
});

it('offers the Thai encoding in spite of a stray byte, and names its line', async () => {
  const thai = windows874('Phone,Tier\r\n081,ทองคำ\r\n082,เงิน');
  const choiceOf = async (bytes) =>
    (await sampleEncodings(fileOf(bytes))).find(({ encoding }) => encoding === 'windows-874');
  expect(await choiceOf(thai)).toEqual({ encoding: 'windows-874', lines: ['081,ทองคำ', '082,เงิน'] });
  expect((await choiceOf(Buffer.concat([thai, Buffer.of(0xfc)]))).misfit).toEqual({
    line: 3,
    text: '082,เงิน\ufffd',
  });
  expect(await choiceOf(Buffer.from('Phone,Tier\n081,ทองกาญจน์\n'))).toBeUndefined();
  expect((await sampleEncodings(fileOf(thai))).map(({ encoding }) => encoding)).not.toContain('utf-8');
});
