import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText, columnName, isBlank } from '../../../rules/text.js';
import { readCell, SEEDED } from './support.js';

test.each([
  [' \u00a0\u200b\u202aa b\u202c\ufeff\u3000\r\n', 'a b'],
  ['\0 a\0b', 'ab'],
  ['Cafe\u0301', 'Café'],
  ['น้ำ ㎡', 'น้ำ ㎡'],
  ['a\ud83d 😀', 'a\ufffd 😀'],
  [' =" 0812 "', '0812'],
  ['="5"" card"', '5" card'],
  ['="a"&"b"', '="a"&"b"'],
  ['="', '="'],
])('cleanText(%j) is %j', (text, clean) => expect(cleanText(text)).toBe(clean));

test('cleaned text can be stored in Postgres', () => {
  const unit = fc.constantFrom('\0', '\ud83d', '\ude00', 'e', '\u0301', ' ', '=', '"', '\u200b');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const clean = cleanText(text);
      expect(Buffer.from(clean).toString().replaceAll('\0', '').normalize('NFC').trim()).toBe(clean);
    }),
    SEEDED,
  );
});

test('a pile of combining marks is kept as typed', () => {
  const pile = `a${'\u0301\u0323'.repeat(1000)}`;
  expect(cleanText(pile)).toBe(pile);
});

test('blank cells', () => {
  expect([undefined, '', ' \u200b', '=""', 0, '0'].map(isBlank)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('column names', () => expect(columnName(' Member\r\n  TIER\u00a0')).toBe('member tier'));

test.each([
  ...["'t Hart", "'90s", "'", '5" card', '007', '12E3', '#1 fan', 'E12?', '??', '#REF', '๑๒'].map((text) => [
    text,
    text,
  ]),
  ...['1.10170E+12', '8E+08', '8,12e+08', 1234567890123456].map((cell) => [cell, 'damaged_number']),
  ...['???', '????? ????', '? ? ?', '[???]', "'???'", '???: 5'].map((cell) => [cell, 'damaged_text']),
  ...['#N/A', '#REF!', '#DIV/0!', '#NAME?', '#SPILL!', '#ERROR!', '#WERT!', 'Err:502', '#####'].map(
    (cell) => [cell, 'spreadsheet_error'],
  ),
  ["'10110", '10110'],
  ...['〃', '"', '”'].map((cell) => [cell, 'ditto_mark']),
  [123456789012345, '123456789012345'],
  [0.1 + 0.2, '0.3'],
  [1e-7, '0.0000001'],
])('text %j gives %j', (cell, result) => expect(readCell('custom.tier', cell)).toBe(result));

test.each([
  ['abcde', 'abcde'],
  ['😀😀😀😀😀', '😀😀😀😀😀'],
  ['abcdef', 'too_long'],
  ['น้ำผึ้ง', 'too_long'],
])('%j in a column of five gives %j', (cell, result) => expect(readCell('firstname', cell)).toBe(result));

test.each([
  ...['TRUE', 'Yes', 'y', '1', 1, 'ใช่', 't', 'ON', 'จริง', 'はい', '是'].map((cell) => [cell, true]),
  ...['False', 'NO', 'n', '0', 0, 'ไม่ใช่', 'F', 'off', 'เท็จ', 'いいえ', '否'].map((cell) => [cell, false]),
  ...['maybe', 2, 'constructor'].map((cell) => [cell, 'invalid_boolean']),
])('boolean %j gives %j', (cell, result) => expect(readCell('custom.vip', cell)).toBe(result));

test.each([
  ['gOLD', 'Gold'],
  ['rose\u00a0gold', 'Rose Gold'],
  ['vip', 'vip'],
  ['VIP', 'VIP'],
  ['Vip', 'invalid_option'],
  [1, '1'],
  ['Null', 'invalid_option'],
])('option %j gives %j', (cell, result) => expect(readCell('custom.level', cell)).toBe(result));
