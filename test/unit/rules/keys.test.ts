import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createKeyReader, plainKeyPattern, prefixForZero } from '../../../rules/rows/keys.js';
import { JP, keyOf, orReason, readCell, readWith, SEEDED, TH, TW, withDigits } from './support.js';

const phoneKey = (cell) => orReason(createKeyReader(keyOf('phone'), TH)(cell));

test.each([
  ...['+66 81 234 5678', '(081) 234.5678', '+66 (0)81-234-5678', '(+66) 812345678', '+660812345678'],
  ...['66812345678', '0066812345678', '001 66 81 234 5678', '812345678', '812345678.0', "'0812345678"],
  ...[
    '="0812345678"',
    '\u202a081\u00a0234\u20115678\u202c',
    '＋６６８１２３４５６７８',
    812345678,
    66812345678,
  ],
])('%j is 0812345678, as a key and as a value', (cell) => {
  expect([phoneKey(cell), readCell('mobile_no', cell)]).toEqual([['0812345678'], '0812345678']);
});

test.each([
  ['02 123 4567', '021234567'],
  ['21234567', '021234567'],
  ['6621234567', '021234567'],
  ['661234567', '0661234567'],
  ['0661234567', '0661234567'],
  ['8.12E+08', 'damaged_number'],
])('the phone %j gives %j', (cell, result) => expect(readCell('mobile_no', cell)).toBe(result));

test.each([
  ...['12345', '081234567', '08123456789', '0000000000', '+6681234567', '+812345678', '+1 415', '0', '+'],
  ...['012345678', '0123456789', '12345678', '2024-03-15', '12-345', '081OOOOO04', '081/234/5678'],
  ...['021234567, ต่อ 12', '021234567;ext=12', '021234567,12', '02-123-4567/8-9', '02-123-4567 Ext. 1'],
  ...['0812345678 0898765432', '021234567 ต่อ 1', '021234567#1', '02-123-4567-8'],
  ...['08l2345678', '0812345678/9', 81234567.8, -812345678],
])('%j is no Thai number, and no key', (cell) => {
  expect(readCell('mobile_no', cell)).toBe('invalid_mobile_no');
  expect(phoneKey(cell)).toBe('invalid_mobile_no');
});

test.each([
  ['+1 (415) 555-2671', '+14155552671'],
  ['+44 (0)20 7946 0958', '+442079460958'],
  ['0044 20 7946 0958', '+442079460958'],
  ['009 81 90 1234 5678', '+819012345678'],
])('the foreign %j is the key %j, but no value', (cell, key) => {
  expect([phoneKey(cell), readWith('mobile_no', cell)]).toEqual([[key], 'invalid_mobile_no.foreign']);
});

test.each([', ', '/', ' ; ', '\n', '\r\n', ' หรือ ', 'หรือ', '、'])(
  'two phones parted by %j are two keys, but no value',
  (gap) => {
    const cell = `081-234-5678${gap}+66898765432`;
    expect([phoneKey(cell), readWith('mobile_no', cell)]).toEqual([
      ['0812345678', '0898765432'],
      'invalid_mobile_no.several',
    ]);
  },
);

test.each([
  ...['0812345678,', '0812345678 / -', '0812345678, 812345678', '08123456, 0812345678', '0812345678 / ไม่มี'],
  ...['021234567 ต่อ 1, 0812345678', '02-123-4567-8 / 0812345678', '021234567, ต่อ 12, 0812345678'],
  ...['0812345678/2345-6789', '0812345678, 0898765432/3'],
])('%j has one key', (cell) => expect(phoneKey(cell)).toEqual(['0812345678']));

describe.each(['phone', 'email', 'exact'] as const)('a %s key', (kind) => {
  const read = createKeyReader(keyOf(kind), TH);
  const NO_VALUES = [
    undefined,
    ' ',
    '-',
    '--',
    'N/A',
    'NULL',
    '\\N',
    'none',
    'None',
    'UNKNOWN',
    'ไม่มี',
    'なし',
  ];

  test('has no value in a mark or word for none, which is never plain', () => {
    expect(NO_VALUES.map((cell) => read(cell))).toEqual(NO_VALUES.map(() => []));
    const pattern = new RegExp(plainKeyPattern(keyOf(kind), TH));
    expect(NO_VALUES.filter((text) => pattern.test(text ?? ''))).toEqual([]);
  });

  test.each([
    ['#N/A', 'spreadsheet_error'],
    ['???', 'damaged_text'],
    ['à¸¡à¸²', 'damaged_text'],
    ['〃', 'ditto_mark'],
  ])('of %j is %s', (cell, reason) => expect(orReason(read(cell))).toBe(reason));
});

test.each([
  ['phone', '8.12E+08', 'damaged_number'],
  ['phone', 1e16, 'damaged_number'],
  ['email', ' Ann@Example.com', ['ann@example.com']],
  ['email', 'Ann <ＡＮＮ@example.com>', ['ann@example.com']],
  ['email', 'not an address', 'invalid_email'],
  ['exact', 'Ab-007\0', ['Ab-007']],
  ['exact', "'007", ['007']],
  ['exact', '12E3', ['12E3']],
  ['exact', '00000000', ['00000000']],
  ['exact', 1001, ['1001']],
  ['exact', '1.1E+12', 'damaged_number'],
] as const)('the %s key of %j is %j', (kind, cell, keys) => {
  expect(orReason(createKeyReader(keyOf(kind), TH)(cell))).toEqual(keys);
});

test.each([
  ['GB', '+44 7400 123456', '07400123456'],
  ['US', '1 (415) 555-2671', '4155552671'],
  ['ID', '812-3456-7890', '081234567890'],
  ['SG', '+66812345678', 'invalid_mobile_no'],
  ['JP', '090-1234-567', 'invalid_mobile_no'],
  ['JP', '010-81-90-1234-5678', '09012345678'],
  ['TW', '0912-345-67', 'invalid_mobile_no'],
] as const)('in %s, %j gives %j', (country, cell, result) => {
  expect(readCell('mobile_no', cell, { ...TH, country })).toBe(result);
});

describe.each([
  { locale: TH, code: '66', numbers: /^0([689]\d{8}|[2-57]\d{7})$/ },
  { locale: JP, code: '81', numbers: /^0([789]0\d{8}|[1-9]{2}\d{7})$/ },
  { locale: TW, code: '886', numbers: /^0(9\d{8}|2\d{8}|[3-8]\d{7})$/ },
])('in $locale.country', ({ locale, code, numbers }) => {
  test('every spelling of a phone has one key, which is plain', () => {
    const read = createKeyReader(keyOf('phone'), locale);
    const start = fc.constantFrom(
      '0',
      '',
      "'0",
      code,
      `+${code}`,
      `00${code} `,
      `+${code} (0)`,
      `(+${code}) 0`,
    );
    const gap = fc.constantFrom('', ' ', '-', '.', '\u00a0', '－', '–');
    const zero = fc.constantFrom('0', '๐', '０');
    fc.assert(
      fc.property(fc.stringMatching(numbers), start, gap, zero, (national, start, gap, zero) => {
        const groups = [national.slice(1, 3), national.slice(3, 6), national.slice(6)];
        const text = withDigits(start + groups.join(gap), zero);
        const spellings = [text, Number(national), Number(code + national.slice(1)), `${Number(national)}.0`];
        expect(spellings.map((cell) => read(cell))).toEqual(spellings.map(() => [national]));
        expect(readCell('mobile_no', text, locale)).toBe(national);
        expect(new RegExp(plainKeyPattern(keyOf('phone'), locale)).test(national)).toBe(national[1] !== '1');
      }),
      SEEDED,
    );
  });

  test.each(['phone', 'email', 'exact'] as const)('a plain %s key is its own key, or invalid', (kind) => {
    const pattern = new RegExp(plainKeyPattern(keyOf(kind), locale));
    const read = createKeyReader(keyOf(kind), locale);
    fc.assert(
      fc.property(fc.stringMatching(pattern), (text) => {
        const invalid = { phone: ['invalid_mobile_no'], email: ['invalid_email'], exact: [] }[kind];
        expect([[text], ...invalid]).toContainEqual(orReason(read(text)));
      }),
      SEEDED,
    );
    expect(['1E-05', '8E+08', 'Err:502', 'a@b.co.', ''].filter((text) => pattern.test(text))).toEqual([]);
  });
});

test.each([TH, JP, TW])(
  "in $country, the country's code in place of a plain phone's 0 changes no key",
  (locale) => {
    const key = { kind: 'phone' };
    const keysOf = (text) =>
      [createKeyReader(key, locale)(text)].flat().filter((read) => typeof read === 'string');
    const check = (digits) => {
      expect(keysOf(prefixForZero(key, locale) + digits)).toEqual(keysOf(`0${digits}`));
    };
    fc.assert(fc.property(fc.stringMatching(/^[2-9]0?[0-9]{5,10}$/), check), { ...SEEDED, numRuns: 2000 });
  },
);
