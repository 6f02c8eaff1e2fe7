import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_BYTES, MAX_ROW_BYTES } from '../../../files/limits.js';
import { openTable } from '../../../files/table.js';
import { isBlank } from '../../../rules/text.js';
import { isEncodingLabel } from '../../../vocabulary/spec.js';
import { fileOf, readRows, readTable, windows874 } from './support.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16le = (text) => Buffer.from(text, 'utf16le');
const THAI = 'Phone,Tier\r\n081,ทองกาญจน์\r\n';
const FILLER = '081,Gold\n'.repeat(20_000);

describe('rows', () => {
  it.each([
    ['semicolons', 'Phone;Tier\n081;a, b, c\n', [[2, '081', 'a, b, c']]],
    ['quoted semicolons', '"Phone";"Tier"\n"081";"a;b"\n', [[2, '081', 'a;b']]],
    ['tabs and an empty cell', 'Phone\tX\tTier\n081\t\t"a"\n', [[2, '081', '', 'a']]],
    ['pipes', 'Phone|Tier\n081|a', [[2, '081', 'a']]],
    ['a sep= line, which has no number', 'sep=^\r\nPhone^Tier\r\n081^a', [[2, '081', 'a']]],
    ['a quoted sep= line after a mark', '\uFEFF"sep=;"\nPhone;Tier\n081;a', [[2, '081', 'a']]],
    ['a title with other separators', 'March; April; May\n\n PHONE ,tier\n081,a', [[4, '081', 'a']]],
    ['empty rows above', `${',\n'.repeat(19)}Phone,Tier\n081,a`, [[21, '081', 'a']]],
    ['the header in row 20', `${'title\n'.repeat(19)}Phone,Tier\n081,a`, [[21, '081', 'a']]],
    [
      'mixed line ends',
      'Phone,Tier\n1\r\n2\r3',
      [
        [2, '1'],
        [3, '2'],
        [4, '3'],
      ],
    ],
    [
      'a two-line cell',
      'Phone,Tier\n1,"a\r\nb"\n , \u200B\n2,c',
      [
        [2, '1', 'a\r\nb'],
        [4, '2', 'c'],
      ],
    ],
    ['quotes inside a cell', 'Phone,Tier\n5" card,The "Gold" one', [[2, '5" card', 'The "Gold" one']]],
    ['spaces around quotes', 'Phone,Tier\n "1,2" , " a " ,', [[2, '1,2', 'a', '']]],
    ['wide spaces around quotes', 'Phone,Tier\n\u3000"1,2"\u00A0 ,\u00A0"ก"\u202F\u3000', [[2, '1,2', 'ก']]],
    ['letters that share bytes with wide spaces', 'Phone,Tier\n£à,—€、', [[2, '£à', '—€、']]],
    [
      'wide spaces inside cells',
      'Phone,Tier\na\u3000\v\f\vb,"a""\u00A0,b"',
      [[2, 'a\u3000\v\f\vb', 'a"\u00A0,b']],
    ],
    ['a separator at the very end', 'Phone,Tier\n1,', [[2, '1', '']]],
    ['a Thai separator', 'sep=ฯ\nPhoneฯTier\n"1"ฯa,b', [[2, '1', 'a,b']]],
    ["Excel's text wrapper", 'Phone,Tier\n="081",a', [[2, '="081"', 'a']]],
  ])('%s', async (_, file, rows) => {
    expect(await readRows(file)).toEqual(rows);
  });

  it('finds a column that is asked for twice, among nameless and repeated ones', async () => {
    const { header, indexes } = await readTable('Phone,,N,N,Tier\n1', ['tier', 'Phone', 'Tier']);
    expect({ header, indexes }).toEqual({ header: ['Phone', '', 'N', 'N', 'Tier'], indexes: [4, 0, 4] });
  });

  it('lets `delimiter` overrule a sep= line', async () => {
    expect(await readRows('sep=,\nPhone:Tier\n1:a,b', undefined, { delimiter: ':' })).toEqual([
      [2, '1', 'a,b'],
    ]);
  });

  it.each([
    ['fewer cells and no line end', '1,a\n2', [undefined, { cutOff: true }]],
    ['fewer cells and a line end', '1,a\n2\r', [undefined, undefined]],
    ['all its cells', '1\n2,b', [undefined, undefined]],
    ['only spaces after it', '1,a\n2\n ', [undefined, undefined]],
  ])('a last row with %s', async (_, rows, marks) => {
    expect((await readTable(`Phone,Tier\n${rows}`)).rows.map((row) => row.marks)).toEqual(marks);
  });

  it('reads quotes as text when asked to', async () => {
    expect(await readRows('Phone,Tier\n"1,a\n', undefined, { quotes: false })).toEqual([[2, '"1', 'a']]);
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const { batches } = await openTable(fileOf(`Phone,Tier\n${FILLER}`), ['Phone'], {
      signal: controller.signal,
    });
    const reading = async () => {
      for await (const _ of batches) controller.abort();
    };
    await expect(reading()).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('encodings', () => {
  it.each([
    ['UTF-8 with a mark, against the option', `\uFEFF${THAI}`, { encoding: 'windows-874' }],
    ['UTF-16LE', utf16le(`\uFEFF${THAI}`), {}],
    ['UTF-16BE', utf16le(`\uFEFF${THAI}`).swap16(), {}],
    ['UTF-16 by name', utf16le(THAI), { encoding: 'utf-16le' }],
    ['a named code page', windows874(THAI), { encoding: 'TIS-620' }],
    ['the legacy code page', windows874(THAI), { legacyEncoding: 'windows-874' }],
    ['UTF-8 beside a legacy code page', THAI, { legacyEncoding: 'windows-874' }],
  ])('%s', async (_, file, options) => {
    expect(await readRows(file, undefined, options)).toEqual([[2, '081', 'ทองกาญจน์']]);
  });

  it('reads iso-8859-1 as Windows does', async () => {
    const rows = await readRows(latin1('Phone,Tier\n\xe8,\x80'), undefined, { encoding: 'iso-8859-1' });
    expect(rows).toEqual([[2, 'è', '€']]);
  });

  it('decides on the whole file', async () => {
    // In windows-874, "รก" is also valid UTF-8.
    const file = windows874(`Phone,Tier\n1,รก\n${FILLER}2,ทอง`);
    const rows = await readRows(file, undefined, { legacyEncoding: 'windows-874' });
    expect([rows[0][2], rows.at(-1)[2]]).toEqual(['รก', 'ทอง']);
  });

  it.each([
    ['an undeclared code page, far down', windows874(`Phone,Tier\n${FILLER}1,ทอง`), {}],
    ['a cut character', Buffer.from('Phone,Tier\n1,ก').subarray(0, -1), {}],
    ['damaged UTF-8', Buffer.concat([Buffer.from(THAI), latin1('\xe0')]), { legacyEncoding: 'windows-874' }],
    ['UTF-16 without a mark', utf16le(THAI), {}],
    ['a lone surrogate', utf16le('\uFEFFPhone,Tier\n1,\uD800x'), {}],
    ['an unknown name', THAI, { encoding: 'thai' }],
  ])('refuses %s', async (_, file, options) => {
    await expect(readRows(file, undefined, options)).rejects.toMatchObject({
      code: 'unreadable_encoding',
      message: expect.stringContaining('CSV UTF-8'),
    });
  });

  it.each([
    ['windows-1252', latin1('\xe9'), 'é'],
    ['shift_jis', Buffer.from('955c', 'hex'), '表'],
    ['tis-620', windows874('ก'), 'ก'],
    ['windows-874', Buffer.from('ก'), 'ก'],
  ])('tells %s from UTF-8 by one letter at the end', async (legacyEncoding, bytes, letter) => {
    const file = Buffer.concat([Buffer.from(`Phone,Tier\n${FILLER}1,`), bytes]);
    expect((await readRows(file, undefined, { legacyEncoding })).at(-1)[2]).toBe(letter);
  });

  it.each([{}, { legacyEncoding: 'windows-874' }, { legacyEncoding: 'windows-1252' }])(
    'names the line of a stray byte in UTF-8, with %o',
    async (options) => {
      // Both code pages have a letter for each of these bytes.
      const file = Buffer.concat([Buffer.from(`Phone,Tier\r\n1,มาลี\r${FILLER}2,`), latin1('\xa1\n')]);
      await expect(readRows(file, undefined, options)).rejects.toThrow(
        'Line 20003 holds text that is not UTF-8',
      );
    },
  );

  it('keeps to UTF-8 for a replacement character, and for a letter that lies across two reads', async () => {
    const options = { legacyEncoding: 'windows-1252' };
    const { rows } = await readTable('Phone,Tier\n\ufffd,é', undefined, options, [1]);
    expect(rows[0].cells).toEqual(['\ufffd', 'é']);
  });

  it('refuses a stray byte within the only word of UTF-8', async () => {
    const file = Buffer.concat([Buffer.from('Phone,Tier\n1,มา'), latin1('\xa1'), Buffer.from('ลี')]);
    await expect(readRows(file, undefined, { legacyEncoding: 'windows-874' })).rejects.toThrow('not UTF-8');
  });

  it('knows the labels that can be decoded', () => {
    const labels = ['UTF8', 'big5', 'shift_jis', 'iso-2022-kr', 'replacement', ''];
    expect(labels.filter(isEncodingLabel)).toEqual(['UTF8', 'big5', 'shift_jis']);
  });
});

describe('refusals', { timeout: 60_000 }, () => {
  const compoundFile = (name) =>
    Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504), utf16le(name)]);

  it.each([
    ['no bytes', '', 'empty_file', 'is empty'],
    ['blank rows', '\uFEFF \n,,\n', 'empty_file', 'is empty'],
    ['blank rows of semicolons', ';;\n;;\n', 'empty_file', 'is empty'],
    ['only a header', 'Phone,Tier\n,\n', 'empty_file', 'below its header'],
    ['a missing column', 'Title\nPhone;Rank\n1;2', 'missing_column', '"Tier". Row 2 has "Phone", "Rank"'],
    ['no such columns', '"A";"B"\n"1";"2"', 'missing_column', 'Row 1 has "A", "B"'],
    ['no such columns, in one quoted row', '"A";"B"', 'missing_column', 'Row 1 has "A", "B"'],
    ['a header in row 21', `${'title\n'.repeat(20)}Phone,Tier\n1,a`, 'missing_column', 'first 20 rows'],
    ['a header below 20 empty rows', `${'\n'.repeat(20)}Phone,Tier\n1,a`, 'missing_column', 'in row 21'],
    ['a used column twice', 'Phone,Tier,tier\n1,a,b', 'duplicate_column', 'columns B and C'],
    ['an open quote', 'Phone,Tier\r\n1,"a\r\nb"\r\n2,"c\r\n3,d', 'malformed_file', 'line 4 (row 3'],
    ['an open quote in the header', 'Phone,"Tier\n1,a\n', 'malformed_file', 'line 1,'],
    ['an open quote in a large file', `Phone,Tier\n1,"a\n${FILLER.repeat(7)}`, 'malformed_file', 'line 2,'],
    ['a quote that swallows rows', 'Phone,Tier\n1,"a\n2,b\n3,"c"\n', 'malformed_file', 'line 2,'],
    ['text after a quote', 'Phone,Tier\n1,a\n2,"b" c', 'malformed_file', 'line 3,'],
    ['text right after a quote', 'Phone,Tier\n1,"b"c\n2,d', 'malformed_file', 'line 2,'],
    ['text after an empty quote', 'Phone,Tier\n1,""c\n2,d', 'malformed_file', 'line 2,'],
    ['a second quoted text', 'Phone,Tier\n1,"a" "b"\n2,d', 'malformed_file', 'line 2,'],
    ['a sign after a quote', 'Phone,Tier\n1,"a"\u00A0£\n2,d', 'malformed_file', 'line 2,'],
    ['an open quote below sep=', 'sep=;\nPhone;Tier\n1;"a', 'malformed_file', 'line 3 (row 2'],
    [
      'an open quote below mixed line ends',
      'Phone,Tier\r1,"a\rb\nc"\n\r\n2,"',
      'malformed_file',
      'line 6 (row 4',
    ],
    ['an endless cell', `Phone,Tier\n1,"${'a'.repeat(2 * MAX_ROW_BYTES)}`, 'file_too_large', 'Row 2'],
    ['a row just too long', `Phone,Tier\n1,${'a'.repeat(MAX_ROW_BYTES + 1)}\n2,b`, 'file_too_large', 'Row 2'],
    ['endless separators', `Phone,Tier\n${','.repeat(2 * MAX_ROW_BYTES)}`, 'file_too_large', 'Row 2'],
    ['a wide header', `Phone,Tier${',x'.repeat(999)}\n1,a`, 'file_too_large', '1,000 columns'],
    ['a wide row', `Phone,Tier\n1${',x'.repeat(1000)}`, 'file_too_large', '1,000 columns'],
    ['a PDF', '%PDF-1.7\n', 'malformed_file', 'a PDF'],
    ['a picture', Buffer.from('524946460000000057454250565038', 'hex'), 'malformed_file', 'a picture'],
    ['lines that are quoted whole', '"Phone;Tier"\n"1;a"', 'missing_column', 'wrapped in quotes'],
    ['520,000 columns', `Phone,Tier${',x'.repeat(520_000)}\n1,a`, 'file_too_large', 'Row 1 has more'],
    ['a web page', '\uFEFF\n<html xmlns:x="x"><table>', 'malformed_file', 'HTML'],
    ['a web page in UTF-16', utf16le('\uFEFF<table><tr>'), 'malformed_file', 'HTML'],
    ['a JSON array', '[\n  {"Phone": "1", "Tier": "a"}\n]', 'malformed_file', 'JSON'],
    ['JSON lines', '{"Phone":"1"}\n{"Phone":"2"}', 'malformed_file', 'JSON'],
    ['JSON rows', '[["Phone","Tier"],["1","a"]]', 'malformed_file', 'JSON'],
    ['an old workbook', compoundFile('Workbook'), 'malformed_file', '(.xls),'],
    ['a locked workbook', compoundFile('EncryptionInfo'), 'malformed_file', 'remove the password'],
  ])('%s', async (_, file, code, words) => {
    await expect(readRows(file)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  });

  it('refuses a file past 2 GiB unread', async () => {
    const file = { stat: async () => ({ size: MAX_FILE_BYTES + 1 }) };
    await expect(openTable(file, ['Phone'], {})).rejects.toMatchObject({ code: 'file_too_large' });
  });

  it('refuses more than 20 million rows before it gives any', async () => {
    const { batches } = await openTable(fileOf(`Phone\n${'1\n'.repeat(20_000_001)}`), ['Phone'], {});
    await expect(batches[Symbol.asyncIterator]().next()).rejects.toThrow('20 million rows');
  });

  it('measures each row, not the file, and in bytes', async () => {
    const row = (bytes) => `1,${'ก'.repeat(Math.floor(bytes / 3))}\n`;
    expect(await readRows(`Phone,Tier\n${row(MAX_ROW_BYTES / 2).repeat(3)}`)).toHaveLength(3);
    await expect(readRows(`Phone,Tier\n1,a\n${row(MAX_ROW_BYTES + 3)}2,b`)).rejects.toThrow('Row 3');
  });

  it('accepts a row at both limits', async () => {
    const [row] = await readRows(`Phone,Tier\r\n${'a'.repeat(MAX_ROW_BYTES - 999)}${','.repeat(999)}\r\n`);
    expect(row).toHaveLength(1001);
  });
});

it('reads back any table, however its bytes are split', async () => {
  const unit = fc.constantFrom(...'a0 ,;|\t"\r\n\0\\ก้😀\u00A0\uFEFF');
  const cell = fc.string({ unit, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { maxLength: 8 }),
      fc.constantFrom(',', ';', '\t', '|'),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.boolean(),
      fc.constantFrom(
        Buffer.from,
        (text) => Buffer.from(`\uFEFF${text}`),
        (text) => utf16le(`\uFEFF${text}`),
      ),
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }),
      async (table, delimiter, record_delimiter, quoted, encode, sizes) => {
        const data = [...table, ['end']];
        const options = { delimiter, record_delimiter, quoted, quoted_match: /[\r\n]/ };
        const file = encode(stringify([['Phone', 'Tier'], ...data], options));
        const expected = data
          .map((cells, index) => ({ number: index + 2, cells: cells.map((text) => text.trim()) }))
          .filter(({ cells }) => !cells.every(isBlank));
        expect((await readTable(file, undefined, {}, sizes)).rows).toEqual(expected);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
}, 60_000);
