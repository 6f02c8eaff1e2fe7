import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { writeXlsx } from '../../../dev/xlsx-writer.js';
import { MAX_ROW_BYTES } from '../../../files/limits.js';
import { openTable } from '../../../files/table.js';
import { SpillBuffer } from '../../../files/xlsx/spill-buffer.js';
import { isBlank } from '../../../rules/text.js';
import { fileOf, inline, readRows, readTable, row, workbookOf, workbookParts, zipOf } from './support.js';

const HEADER = row('Phone', 'Tier');
const folder = await mkdtemp(join(tmpdir(), 'friendmap-xlsx-'));
afterAll(() => rm(folder, { recursive: true }));

const fixture = (name) => readFile(new URL(`fixtures/${name}`, import.meta.url));
const readCell = async (cell, rest = {}) =>
  (await readRows(await workbookOf(`${HEADER}<row>${inline('1')}${cell}</row>`, rest)))[0][2];

describe('cells', () => {
  it.each([
    ['<c t="inlineStr"><is><r><t>a </t></r><r><rPr><b/></rPr><t>b</t></r></is></c>', 'a b'],
    [inline(' a_x000D_\nb _x005F_x000D_ '), 'a\r\nb _x000D_'],
    [inline('&#128512;&amp;<![CDATA[<b>]]>_xD83D__xDE00__xD800_'), '😀&<b>😀\ufffd'],
    ['<c><v>812345678</v></c>', 812345678],
    ['<c><v>0.30000000000000004</v></c>', 0.3],
    ['<c><v>1.1017E+12</v></c>', 1101700000000],
    ['<c t="b"><v>0</v></c>', 'FALSE'],
    ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '#DIV/0!'],
    ['<c t="d"><v>2024-03-15T18:30:00.000Z</v></c>', '2024-03-15 18:30:00'],
    ['<c t="d"><v>2024-03-15T00:00:00</v></c>', '2024-03-15'],
    ['<c><f>1-1</f><v>0</v></c>', 0],
    ['<c t="str"><f>A1</f><v>007</v></c>', '007'],
    ['<c t="str"><f>""</f><v></v></c>', ''],
    ['<c><f>A1</f></c>', '#N/A'],
    ['<c><f>A1</f><v/></c>', '#N/A'],
    ['<c t="str"><f>A1</f></c>', '#N/A'],
    ['<c s="1"/>', ''],
  ])('%s', async (cell, expected) => {
    expect(await readCell(cell)).toBe(expected);
  });

  it('takes no placeholder for the result of a formula', async () => {
    expect(await readCell('<c><f>A1</f><v>0</v></c>', { settings: '<calcPr fullCalcOnLoad="1"/>' })).toBe(
      '#N/A',
    );
  });

  it.each([
    ['another formula has a result', '', '<c><f t="shared" si="0"/><v>0.5</v></c>', '', 0],
    ['EPPlus wrote it', '', '', 'EPPlus', 0],
    ['every formula has 0', '', '<c><f>A2</f><v>0</v></c><c><v>5</v></c>', 'Microsoft Excel', '#N/A'],
    ['XlsxWriter wrote it', 'calcId="124519"', '<c><f>A2</f><v>5</v></c>', '', '#N/A'],
  ])('judges a 0 that Excel is to calculate again, where %s', async (_, id, other, program, expected) => {
    const sheets = [
      ['name="A"', `${HEADER}<row><c><f>A1</f><v>0</v></c></row><row>${inline('a')}${other}</row>`],
    ];
    const parts = workbookParts({ sheets, settings: `<calcPr ${id} fullCalcOnLoad="1"/>` });
    parts['docProps/app.xml'] = `<Properties><Application>${program}</Application></Properties>`;
    expect((await readRows(await zipOf(parts)))[0][1]).toBe(expected);
  });

  it('leaves out phonetic guides, and counts empty shared strings', async () => {
    const strings = '<si/><si><t/></si><si><t>山田</t><rPh><t>ヤマダ</t></rPh><phoneticPr/></si>';
    expect(await readCell('<c t="s"><v>2</v></c>', { strings })).toBe('山田');
  });

  const early = (value) => ({ format: 'early_date', value, shown: value });
  const partial = (shown) => ({ format: 'partial_date', value: '2024-03-12', shown });
  const worded = (value, shown) => ({ format: 'number', value, shown });
  const swappable = (value) => ({ format: 'date', value, shown: value });
  const styled = (format) => ({
    styles:
      `<numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts><cellStyleXfs><xf/></cellStyleXfs>` +
      `<cellXfs><xf/><xf numFmtId="${typeof format === 'number' ? format : 164}"/></cellXfs>` +
      '<dxfs><dxf><numFmt numFmtId="164" formatCode="0.0"/></dxf></dxfs>',
  });

  it.each([
    [14, 45366, '2024-03-15'],
    [14, 45366.7708333333, '2024-03-15 18:30:00'],
    [14, 45365.999999999, '2024-03-15'],
    [14, 59, early('1900-02-28')],
    [14, 0, early('1900-01-00')],
    [14, 2567, early('1907-01-10')],
    [14, 2923, swappable('1908-01-01')],
    [16, 45363, partial('12-Mar')],
    ['mmm\\-yy', 45363, partial('Mar-24')],
    ['ddd d/m', 45363, partial('Tue 12/3')],
    ['ว/ด', 45363, partial('12/3')],
    ['[~buddhist]D/MM/YYYY', 45363, swappable('2024-03-12')],
    ['yyyy\\-mm\\-dd\\ hh:mm:ss.000000', 45366.5, '2024-03-15 12:00:00'],
    ['[h]:mm:ss,0000', 1.0625, '25:30:00'],
    ['[NatNum1][$-41E]d mmmm yyyy;@', 45366, '2024-03-15'],
    ['[NatNum1]00000', 42, '00042'],
    [14, 243692, '2567-03-15'],
    [14, 812345678, 812345678],
    [57, 45366, '2024-03-15'],
    [81, 45366, '2024-03-15'],
    [20, 0.7708333333, '18:30:00'],
    [20, 0, '00:00:00'],
    [46, 1.0625, '25:30:00'],
    [9, 0.15, worded(0.15, '15%')],
    ['t0.0%', 0.155, worded(0.155, '15.5%')],
    ['"M-"0', 42, worded(42, 'M-42')],
    ['"M-"0000', 42, worded(42, 'M-0042')],
    ['#,##0" บาท"', 1200, worded(1200, '1,200 บาท')],
    ['#-####-#####-##-#', 1101700203451, worded(1101700203451, '1-1017-00203-45-1')],
    ['_-"฿"* #,##0.00_-;\\-"฿"* #,##0.00_-;_-"฿"* "-"??_-;_-@_-', 0, 0],
    ['#,##0_);\\(#,##0\\)', -1200, -1200],
    ['# ?/?', 0.5, 0.5],
    ['"M-"0', 1234567890123450, 1234567890123450],
    ['[$-107041E]d\\ mmmm\\ yyyy;@', 45366, '2024-03-15'],
    ['d/m/bbbb', 45366, '2024-03-15'],
    ['ว/ด/ปปปป', 45366, '2024-03-15'],
    ['[$-411]ggge"年"m"月"d"日"', 45366, '2024-03-15'],
    ['0" days"', 45366, worded(45366, '45366 days')],
    ['[Red]#,##0.00\\ [$฿-41E]', 1234.567, 1234.567],
    ['0;\\-0', 5, 5],
    ['00000', 123, '00123'],
    ['00000', 1.5, 1.5],
    ['000\\-000\\-0000', 812345678, '081-234-5678'],
    ['0#########', 812345678, '0812345678'],
    ['"0"#', 812345678, '0812345678'],
    ['0000000000000000', 1234567890123450, 1234567890123450],
  ])('format %s of %d', async (format, value, expected) => {
    expect(await readCell(`<c s="1"><v>${value}</v></c>`, styled(format))).toEqual(expected);
  });

  it('gives a date that is written as text its format too', async () => {
    expect(await readCell('<c t="d" s="1"><v>2024-03-12</v></c>', styled(16))).toEqual(partial('12-Mar'));
    expect(await readCell('<c t="d"><v>1899-12-30</v></c>')).toEqual(early('1899-12-30'));
  });

  it('counts from 1904 where the workbook does', async () => {
    const settings = '<workbookPr date1904="1"/><ext><x15:workbookPr/></ext>';
    expect(await readCell('<c s="1"><v>43904</v></c>', { ...styled(14), settings })).toBe('2024-03-15');
  });
});

describe('sheets', () => {
  it('fills sparse rows up to the header, and keeps what adjoins it', async () => {
    const rows =
      `${row('Title')}<row r="3">${inline('Phone')}${inline('Tier')}<c r="XFD3" s="1"/></row>` +
      '<row r="5"><c r="B5"><v>1</v></c></row><row><c r="C6"><v>9</v></c></row>' +
      '<row><c><v>2</v></c></row>';
    expect(await readRows(await workbookOf(rows))).toEqual([
      [5, '', 1],
      [6, '', '', 9],
      [7, 2, ''],
    ]);
  });

  it('reads tags with a namespace prefix', async () => {
    const parts = workbookParts({ sheets: [['name="A"', HEADER + row('1', 'a')]] });
    for (const name in parts) parts[name] = parts[name].replace(/<(\/?)/g, '<$1x:');
    expect(await readRows(await zipOf(parts))).toEqual([[2, '1', 'a']]);
  });

  const sheets = [
    ['name="Old" state="hidden"', HEADER + row('old')],
    ['name="Members"', HEADER + row('members')],
    ['name="2024"', HEADER + row('year')],
  ];

  it.each([
    [undefined, 'members'],
    ['OLD', 'old'],
    [3, 'year'],
    ['1', 'old'],
    [2024, 'year'],
  ])('chooses sheet %s', async (sheet, phone) => {
    expect(await readRows(await zipOf(workbookParts({ sheets })), undefined, { sheet })).toEqual([
      [2, phone, ''],
    ]);
  });

  it('tells "Data " from "Data", and passes over a sheet without a part', async () => {
    const parts = workbookParts({
      sheets: ['Data ', 'Data'].map((name) => [`name="${name}"`, HEADER + row(`${name}!`)]),
    });
    parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace(
      '<sheets>',
      '$&<sheet name="Module1" r:id=""/>',
    );
    const file = await zipOf(parts);
    const phoneOn = async (sheet) => (await readRows(file, undefined, { sheet }))[0][1];
    expect(await Promise.all(['Data', 'Data ', 'DATA'].map(phoneOn))).toEqual(['Data!', 'Data !', 'Data!']);
    await expect(phoneOn(' data')).rejects.toThrow('Choose one of its sheets: "Data ", "Data"');
  });

  it.each([
    ['an escaped NUL', 'a_x0000_b', 'a\ufffdb'],
    ['an emoji where it is cut', `${'a'.repeat(99)}😀`, `${'a'.repeat(99)}\ufffd`],
  ])("makes a sheet's name storable that has %s", async (_, name, expected) => {
    const file = await zipOf(workbookParts({ sheets: [[`name="${name}"`, HEADER + row('1', 'Gold')]] }));
    expect((await readTable(file)).sheet).toBe(expected);
  });

  it('names the sheets when the table may be on another', async () => {
    const file = await zipOf(workbookParts({ sheets }));
    await expect(readRows(file, undefined, { sheet: 4 })).rejects.toThrow('"Old", "Members", "2024"');
    await expect(readRows(file, ['Email'])).rejects.toThrow('choose it: "Old", "2024"');
  });

  it.each(['libreoffice.xlsx', 'libreoffice-1904.xlsx'])('reads %s', async (name) => {
    expect(await readRows(await fixture(name), ['เบอร์โทร', 'Value'])).toEqual([
      [4, '0812345678', 'ทองคำ\nplus'],
      [5, 898765432, '2024-03-15'],
      [6, '0651112222', '2024-03-15 18:30:00'],
      [8, 'Buddhist', '2024-03-15'],
      [9, 'time', '18:30:00'],
      [10, 'boolean', 'TRUE'],
      [11, 'sum', 0.3, 'a note'],
      [12, 'joined', 'ab'],
      [13, 'failed', '#DIV/0!'],
    ]);
  });
});

describe('refusals', () => {
  const shared = '<c t="s"><v>0</v></c>';
  const long = `<si><t>${'a'.repeat(MAX_ROW_BYTES * 0.6)}</t></si>`;
  const plain = workbookParts({
    sheets: [['name="A"', `${HEADER}<row>${shared}</row>`]],
    strings: '<si><t>Gold</t></si>',
  });
  const declaring = async (size) => {
    const zip = await workbookOf(HEADER + row('1'), { strings: long.repeat(9) });
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };
  const altered = async () => {
    const zip = await zipOf(plain, { compress: false });
    zip.write('Bold', zip.indexOf('Gold'));
    return zip;
  };

  it.each([
    ['an empty sheet', () => workbookOf(''), 'empty_file', '"Data" is empty'],
    ['an .xls', () => fixture('libreoffice.xls'), 'malformed_file', '(.xls),'],
    ['an .ods', () => fixture('libreoffice.ods'), 'malformed_file', '.ods'],
    ['a .numbers', () => zipOf({ 'Index/Document.iwa': '' }), 'malformed_file', 'Numbers'],
    ['an .xlsb', () => zipOf({ 'xl/workbook.bin': '' }), 'malformed_file', '.xlsb'],
    ['a cut upload', async () => (await zipOf(plain)).subarray(0, 500), 'malformed_file', 'incomplete'],
    ['altered text', altered, 'malformed_file', 'damaged'],
    ['broken XML', () => workbookOf(`${HEADER}<row>`), 'malformed_file', 'damaged'],
    ['a missing string', () => workbookOf(`${HEADER}<row>${shared}</row>`), 'malformed_file', 'row 2'],
    ['rows out of order', () => workbookOf(`${HEADER}<row/><row r="1"/>`), 'malformed_file', 'at row 3'],
    [
      'a CSV in one column',
      () => workbookOf(row('Phone;Tier') + row('1;a')),
      'missing_column',
      'Text to Columns',
    ],
    ['a zip bomb', () => declaring(2 ** 31), 'file_too_large', 'once unzipped'],
    ['a zip bomb that lies', () => declaring(100), 'malformed_file', 'damaged'],
    [
      'a long row',
      () => workbookOf(`<row>${shared}${shared}</row>`, { strings: long }),
      'file_too_large',
      'Row 1',
    ],
    ['an endless cell', () => workbookOf(row('a'.repeat(9 * MAX_ROW_BYTES))), 'file_too_large', '1 MiB'],
    [
      'a wide row',
      () => workbookOf('<row><c r="XFD1"><v>1</v></c></row>'),
      'file_too_large',
      '1,000 columns',
    ],
  ])('%s', async (_, make, code, words) => {
    await expect(readRows(await make())).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  it('keeps batches small when many rows name one long text', async () => {
    const file = await workbookOf(HEADER + `<row>${shared}</row>`.repeat(5), { strings: long });
    const sizes = [];
    for await (const batch of (await openTable(fileOf(file), ['Phone'], {})).batches)
      sizes.push(batch.length);
    expect(sizes).toEqual([1, 1, 1, 1, 1]);
  });
});

it('keeps Thai whole across chunks, and leaves the file open after a break', async () => {
  const path = join(folder, 'thai.xlsx');
  const rows = Array.from({ length: 5000 }, (_, index) => [index, `สมชาย😀${index}`]);
  await writeXlsx(path, [['Phone', 'Tier'], ...rows]);
  const file = await open(path);
  await rm(path);
  for await (const _ of (await openTable(file, ['Phone'], {})).batches) break;
  const read = [];
  for await (const batch of (await openTable(file, ['Phone'], {})).batches) read.push(...batch);
  await file.close();
  expect(read.map(({ cells }) => cells)).toEqual(rows);
});

it('reads back any table, however its bytes are split', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a <&"\r\n\0ก😀_', '_x000D', '_x005F_'), maxLength: 6 });
  const cell = fc.oneof(
    text,
    fc.integer().map((number) => number / 100),
  );
  const sizes = fc.array(fc.integer({ min: 5, max: 99 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell)), sizes, async (table, sizes) => {
      const path = join(folder, 'any.xlsx');
      const data = [...table, ['end', 'end']];
      await writeXlsx(path, [['Phone', 'Tier'], ...data]);
      const visible = (value) => (isBlank(value) ? '' : (value.trim?.() ?? value));
      const tidy = ({ number, cells }) => ({ number, cells: cells.map(visible) });
      const expected = data
        .map((cells, index) => ({ number: index + 2, cells }))
        .filter(({ cells }) => !cells.every(isBlank));
      const { rows } = await readTable(await readFile(path), undefined, {}, sizes);
      expect(rows.map(tidy)).toEqual(expected.map(tidy));
    }),
    { seed: 3, numRuns: 50 },
  );
}, 60_000);

it('reads back any range of a buffer that spills to disk', () => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array({ maxLength: 30 })), fc.nat(), fc.nat(), (chunks, a, b) => {
      const spill = new SpillBuffer(16, 8);
      for (const chunk of chunks) spill.append(Buffer.from(chunk));
      const all = Buffer.concat(chunks);
      const [start, end] = [a % (all.length + 1), b % (all.length + 1)].sort((x, y) => x - y);
      expect(spill.read(start, end)).toEqual(all.subarray(start, end));
      spill.close();
    }),
    { seed: 4, numRuns: 300 },
  );
});
