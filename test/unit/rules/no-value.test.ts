import { expect, test } from 'vitest';
import { JP, readColumn, readWith } from './support.js';

const WITH_WORDS = ['email', 'mobile_no', 'custom.joined', 'firstname', 'lastname'];
const OTHERS = ['display_name', 'custom.tier', 'custom.total', 'custom.vip', 'custom.level', 'custom.tags'];

/** What a cell does in set mode and in replace mode. */
const effects = (target, cell) => ['set', 'replace'].map((mode) => readWith(target, cell, { mode }));
const BLANK = [undefined, null];

test.each([...WITH_WORDS, ...OTHERS])('a mark is blank in %s', (target) => {
  const dashes = target === 'custom.total' ? [] : ['-', ' -- ', '—', '- -', '－', 'ー'];
  const marks = [
    '',
    'N/A',
    'n/a',
    'N.A.',
    'n.a.',
    ...['NULL', 'null', 'undefined', 'NaN', '&nbsp;', '1970-01-01 07:00:00'],
    '\\N',
    '0000-00-00',
    '1900-01-01',
    '/  /',
    ...dashes,
  ];
  expect(marks.map((mark) => effects(target, mark))).toEqual(marks.map(() => BLANK));
});

test.each(WITH_WORDS)('a word is blank in %s, but not knowing clears nothing', (target) => {
  for (const word of ['ไม่มี', 'ไม่ระบุ', 'none', 'None', 'なし', '無'])
    expect(effects(target, word)).toEqual(BLANK);
  for (const word of ['unknown', 'Unknown', 'ไม่ทราบ'])
    expect(effects(target, word)).toEqual([undefined, undefined]);
});

test('elsewhere a word is what it says', () => {
  expect(OTHERS.map((target) => readWith(target, 'ไม่มี'))).toEqual([
    'ไม่มี',
    'ไม่มี',
    'invalid_number',
    'invalid_boolean',
    'invalid_option',
    ['ไม่มี'],
  ]);
});

test.each([
  'Null',
  'Undefined',
  'nan',
  'NAN',
  'NA',
  'Na',
  'Nan',
  'Nil',
  '-5',
  'A-',
  '0',
  '1900',
  '00000000',
  '00-00-00',
  '1900 Main St',
  '/',
])('the text %j is a value', (cell) => expect(readWith('lastname', cell)).toBe(cell));

test("a select's or list's own option wins", () => {
  const options = ['N/A', '-', '???'];
  expect(readColumn('custom.level', ['n/a', '-', '???', 'NULL'], { options })).toEqual([
    ...options,
    undefined,
  ]);
  expect(readWith('custom.tags', 'n/a, NULL', { options })).toEqual(['N/A']);
});

test.each([
  ...['0000-00-00 00:00:00', '00/00/0000', '00/00/00', '00/00/543', '00000000', '  /  /    ', '__/__/____'],
  ...['--/--/----', '0000年00月00日', '1900年1月0日', '1899-12-29T17:17:56.000Z'],
  ...['/  /     :  :', '00/01/1900', '1/0/1900', '1900-01-00', '0-Jan-00', '0/1/2443', '0 ม.ค. 2443'],
  ...[
    '1899-12-30',
    '30/12/1899',
    '12/30/1899 12:00:00 AM',
    '30 ธ.ค. 2442',
    '1899-12-30T00:00:00Z',
    '18991230',
  ],
  ...['1900-01-01 00:00:00.000', '01/01/1900', '1/1/2443', 'Jan 1, 1900', 19000101, '1899-12-31T17:17:56Z'],
])('%j is no date, in either order', (cell) => {
  for (const dateOrder of [undefined, 'dmy', 'mdy']) {
    expect(readWith('custom.joined', cell, { mode: 'replace', dateOrder })).toBeNull();
  }
});

test('a date for "no date" shows no order, and its neighbours are days', () => {
  expect(readColumn('custom.joined', ['12/30/1899', '03/04/2024', '1900-01-02', '1970-01-01'])).toEqual([
    undefined,
    'ambiguous_date',
    '1900-01-02',
    '1970-01-01',
  ]);
});

test.each([
  ...['1970-01-01 00:00:00', '1970-01-01T00:00:00.000Z', '1970-01-01T07:00:00+07:00', '1/1/2513 7:00 น.'],
  ...[
    '1969-12-31T19:00:00-05:00',
    '12/31/1969 7:00 PM -0500',
    'Thu Jan 01 1970 09:00:00 GMT+0900',
    '1/1/70 7:00',
  ],
])('%j is the instant 0, and blank', (cell) => expect(effects('custom.joined', cell)).toEqual(BLANK));

test.each(['1970-01-01', '1970-01-01 09:00:00', '1970-01-01 07:00:01', '1970-01-01T00:00:00+07:00'])(
  '%j is a real day',
  (cell) => expect(readWith('custom.joined', cell)).toBe('1970-01-01'),
);

test('the instant 0 follows the time zone, and is not counted', () => {
  const cells = ['1970-01-01 09:00', '1970-01-01 07:00'];
  expect(readColumn('custom.joined', cells, {}, JP)).toEqual([undefined, '1970-01-01']);
  expect(readColumn('custom.total', cells, { combine: 'count' })).toEqual([1, undefined]);
});

test.each(['1604-10-14', '1753-01-01 00:00:00', '03/04/1850', '29 ธ.ค. 2442'])('%j is too early', (cell) => {
  expect(readWith('custom.joined', cell)).toBe('invalid_date.too_early');
});
