import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JP, orCode, readCell, readColumn, readingsOf, readWith, SEEDED, TH, withDigits } from './support.js';

test.each([
  ...['20240315', '25670315', 20240315, "'20240315", '๒๕๖๗๐๓๑๕', '20240315 18:30'],
  ...['2024-03-15', '2024/3/15', '2567.03.15', '15/03/2024', '3-15-2024', '15. 3. 2024', '๑๕/๐๓/๒๕๖๗'],
  ...[
    '15-Mar-2024',
    '15MAR2024',
    '2024-Mar-15',
    'March 15, 2024',
    'Mar. 15th 2024',
    'the 15th of March, 2024',
  ],
  ...['Friday, March 15, 2024 at 6:30 PM', 'Fri 15.03.2024', '15 March 2024 (Fri)', '15 March 2567 BE'],
  ...['15 มี.ค. 2567', '15มีค2567', '15/มี.ค./2567', '15 มี.ค. ค.ศ. 2024', 'ศ. 15 มี.ค. 2567', '15/3/พ.ศ.2567'],
  ...['วันศุกร์ที่ 15 มีนาคม พ.ศ. 2567 เวลา 18.30 น.', 'วันที่ 15 เดือนมีนาคม ปี 2567'],
  ...[
    '2024年3月15日',
    '２０２４年３月１５日（金）18時30分',
    '令和6年3月15日',
    '民國113年3月15日',
    '2024/3/15 下午 06:30:00',
  ],
  ...[
    '2024-03-15 23:59:59',
    '2024-03-15T23:59',
    '3/15/2024, 11 pm',
    '15/03/2024 - 18:30',
    '15.03.2024 18.30',
  ],
  ...['2024-03-14T17:00:00.000Z', '2024-03-15T16:59:59Z', '2024-03-16 01:00:00+09', '2024-03-14T12:00-05:00'],
  ...['3/14/2024 5:00 PM UTC', '3/15/2024 12:30 AM GMT+7', '2024-03-14 12:00 -0500', '2024-03-16 01:00 JST'],
  ...['Fri Mar 15 2024 00:30:00 GMT+0700 (Indochina Time)', 'Thu, 14 Mar 2024 20:00:00 GMT'],
])('%j is 15 March 2024', (cell) => expect(readCell('custom.joined', cell)).toBe('2024-03-15'));

test.each([
  ['29/02/2567', '2024-02-29'],
  ['2567-02-28T20:00:00Z', '2024-02-29'],
  ['1 Sept 2024', '2024-09-01'],
  ['1 พ.ค. พ.ศ. 2567', '2024-05-01'],
  ['1 ส.ค. 2567', '2024-08-01'],
  ['05/05/2024', '2024-05-05'],
  ['2399-01-01', '2399-01-01'],
  ['2443-01-02', '1900-01-02'],
  ['2699-01-01', '2156-01-01'],
  ['2700-01-01', '2700-01-01'],
  ['31/12/9999', '9999-12-31'],
  ['9999-12-31T23:59:59Z', 'invalid_date'],
  ['0001-01-01', 'invalid_date'],
  ...['03/04/2024', '25/03/24', '99-03-25', '15-Mar-24', '15 มี.ค. 67'].map((cell) => [
    cell,
    'ambiguous_date',
  ]),
  ...[
    ...[
      '29/02/2568',
      '29/02/1900',
      '2024-02-30',
      '2024-25-03',
      '13/13/2024',
      '20241315',
      '15032024',
      '20121990',
      '00/00/2538',
      '99/99/99',
    ],
    ...['15/03/3110', '15/03/1481', '15/03/202', '15/03-2024', 'March 2024', '15 Marc 2024', '45366', 45366],
    ...['15 มี.ค. พ.ศ. 2024', '15 มี.ค. ค.ศ. 2567', '2024-03-15 25:00', '2024-03-15 18:30 CST', 'tomorrow'],
    ...['2024-03-15 10:00-12:00', '2024-03-15 22:00-02:00', '15/03/2024 - 16/03/2024', '15-16 March 2024'],
  ].map((cell) => [cell, 'invalid_date']),
])('%j gives %j', (cell, result) => expect(readCell('custom.joined', cell)).toBe(result));

test.each([
  [['3/4/2567', '29/02/2567'], {}, ['2024-04-03', '2024-02-29']],
  [['3/4/2024', '3/25/2024 18:30'], {}, ['2024-03-04', '2024-03-25']],
  [['3/4/2024', '25/3/2024', '3/25/2024'], {}, ['ambiguous_date', '2024-03-25', '2024-03-25']],
  [['3/4/2024', '25 Mar 2024', '2024-03-25'], {}, ['ambiguous_date', '2024-03-25', '2024-03-25']],
  [['3/4/2024', '31/2/2024', '25/3/24'], {}, ['ambiguous_date', 'invalid_date', 'ambiguous_date']],
  [
    ['3/4/2024', '3/25/2024', '3/4/24'],
    { dateOrder: 'dmy' },
    ['2024-04-03', 'invalid_date', 'ambiguous_date'],
  ],
  [
    ['3/4/2024', '25 Mar 2024', '2024-04-03'],
    { dateOrder: 'mdy' },
    ['2024-03-04', '2024-03-25', '2024-04-03'],
  ],
])('the column %j with %j gives %j', (cells, options, results) => {
  expect(readColumn('custom.joined', cells, options)).toEqual(results);
});

test.each(['45366', 45366.5])("the message for %j speaks of a spreadsheet's day count", (cell) => {
  expect(readWith('custom.joined', cell)).toBe('invalid_date.day_number');
});

const TODAY = { ...TH, today: '2026-06-15' };
const BIRTHDAYS = { era: 'buddhist', century: 'past' };
const readShort = (cells, options) => readingsOf('custom.joined', cells, options, TODAY).map(orCode);

test.each([
  ['15/03/38', 'buddhist', 'past', '1995-03-15'],
  ['3 เม.ย. 98', 'buddhist', 'past', '1955-04-03'],
  ['15 มิ.ย. 69', 'buddhist', 'past', '2026-06-15'],
  ['16 มิ.ย. 69', 'buddhist', 'past', '1926-06-16'],
  ['16 มิ.ย. 69', 'buddhist', 'nearest', '2026-06-16'],
  ['15/03/00', 'buddhist', 'past', '1957-03-15'],
  ['29/02/67', 'buddhist', 'past', '2024-02-29'],
  ['29/02/68', 'buddhist', 'past', 'invalid_date'],
  ['38/03/15', 'buddhist', 'past', '1995-03-15'],
  ['15 มี.ค. ค.ศ. 24', 'buddhist', 'past', '2024-03-15'],
  ['15/03/2024', 'buddhist', 'past', '2024-03-15'],
  ['15-Mar-24', 'gregorian', 'past', '2024-03-15'],
  ['15-Mar-30', 'gregorian', 'past', '1930-03-15'],
  ['Mar 15, 30', 'gregorian', 'nearest', '2030-03-15'],
  ['95-Mar-15', 'gregorian', 'nearest', '1995-03-15'],
  ['3/14/95 17:00 UTC', 'gregorian', 'past', '1995-03-15'],
  ['15/03/24', 'gregorian', 'past', 'ambiguous_date.unplaced_year'],
  ['03/04/38', 'buddhist', 'past', 'ambiguous_date.order'],
  ['38/03/45', 'buddhist', 'past', 'invalid_date'],
])('%j, %s and %s, gives %j', (cell, era, century, result) => {
  expect(readShort([cell], { era, century })).toEqual([result]);
});

test.each([
  [['03/04/2538', '03/04/38', '03/04/24', '15/03/38'], {}, ['1995-04-03', '1995-04-03', '1981-04-03']],
  [['15/03/24', '03/25/24', '25/03/2567'], {}, ['1981-03-15', 'ambiguous_date.unplaced_year']],
  [['03/04/38', '15/03/24'], {}, ['ambiguous_date.order']],
  [['15/03/24', '15/03/38', '38/03/15'], {}, ['ambiguous_date.unplaced_year']],
  [['15/03/24', '32/01/24'], {}, ['ambiguous_date.unplaced_year']],
  [['03/04/24', '25/03/24'], { dateOrder: 'mdy' }, ['1981-03-04', 'invalid_date.against_order']],
])('the birthdays %j with %j begin %j', (cells, options, results) => {
  expect(readShort(cells, { ...BIRTHDAYS, ...options }).slice(0, results.length)).toEqual(results);
});

test('a two-digit year is the latest that is past, or the nearest', () => {
  const day = fc
    .date({ min: new Date('1990-01-01'), max: new Date('2099-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 10));
  fc.assert(
    fc.property(day, day, fc.constantFrom('buddhist', 'gregorian'), (today, meant, era) => {
      const [year, month, date] = meant.split('-');
      fc.pre(month !== '02' || date !== '29');
      const cell = `${date}/${month}/${String(Number(year) + (era === 'buddhist' ? 543 : 0)).slice(2)}`;
      const candidates = [-200, -100, 0, 100].map((shift) => `${Number(year) + shift}-${month}-${date}`);
      const distance = (day) => Math.abs(Date.parse(day) - Date.parse(today));
      const read = (century) =>
        readColumn('custom.joined', [cell], { era, century, dateOrder: 'dmy' }, { ...TH, today })[0];
      expect(read('past')).toBe(candidates.findLast((day) => day <= today));
      expect(read('nearest')).toBe(candidates.toSorted((a, b) => distance(a) - distance(b))[0]);
    }),
    SEEDED,
  );
});

const moment = fc
  .date({ min: new Date('1900-01-03'), max: new Date('2100-01-01'), noInvalidDate: true })
  // The first minute of Unix time is blank.
  .filter((date) => date.getTime() < 0 || date.getTime() >= 60_000);

test('a day is read back however a locale prints it', () => {
  const locale = fc.constantFrom('en-US', 'en-GB', 'th-TH', 'th-TH-u-ca-gregory', 'ja-JP', 'zh-TW');
  const dateStyle = fc.constantFrom('full', 'long', 'medium');
  const timeStyle = fc.constantFrom(undefined, 'short', 'medium');
  const zero = fc.constantFrom('0', '๐', '０');
  fc.assert(
    fc.property(moment, locale, dateStyle, timeStyle, zero, (date, locale, dateStyle, timeStyle, zero) => {
      const text = withDigits(date.toLocaleString(locale, { dateStyle, timeStyle, timeZone: 'UTC' }), zero);
      expect(readCell('custom.joined', text), text).toBe(date.toISOString().slice(0, 10));
    }),
    SEEDED,
  );
});

test('a moment falls on its day in the time zone', () => {
  const timeZone = fc.constantFrom(
    'Asia/Bangkok',
    'Asia/Tokyo',
    'America/Sao_Paulo',
    'Asia/Kathmandu',
    'UTC',
  );
  fc.assert(
    fc.property(moment, timeZone, (date, timeZone) => {
      date.setUTCSeconds(0);
      const day = date.toLocaleDateString('sv-SE', { timeZone });
      expect(readCell('custom.joined', date.toISOString(), { ...JP, timeZone })).toBe(day);
    }),
    SEEDED,
  );
});
