import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCellReader } from '../../../rules/cells/read.js';
import { createHabitNotes, provenDateOrder } from '../../../rules/columns/evidence.js';
import { isMalformed } from '../../../rules/columns/survey.js';
import { say } from '../../../words/index.js';
import { mappingFor, orCode, readingsOf, SEEDED, surveyOf, TH } from './support.js';

const DATE = mappingFor('custom.joined');
const rowsOf = (lines) => lines.map((line) => ({ cells: line.split(',') }));

test.each([
  [['a,b,', 'a,b,'], 1],
  [['a,b,', 'Total'], 1],
  [['Total', 'a,b,,', 'a,b,,'], 2],
  [['a,b,', 'a,b'], 0],
  [['a,b,', 'a,b,c'], 0],
  [['Total'], 0],
])('the lines %j have the padding %d', (lines, padding) => {
  expect(surveyOf(DATE, rowsOf(lines)).padding).toBe(padding);
});

test('a row is malformed if it is too long or cut off', () => {
  const rows = [...rowsOf(['a', 'a,b,', 'a,b,,']), { cells: ['a'], marks: { cutOff: true } }];
  expect(rows.map((row) => isMalformed(row, 2, 1))).toEqual([false, false, true, true]);
});

test.each([
  [rowsOf(['25/03/2024,b,', 'a,b,']), 'dmy'],
  [rowsOf(['25/03/2024,b,', 'a,b']), undefined],
  [rowsOf(['a,b', '25/03/2024,b,']), undefined],
  [rowsOf(['25/03/2024', '03/25/2024,b,', 'a,b']), 'dmy'],
  [[{ cells: ['25/03/2024'], marks: { cutOff: true } }], undefined],
])('only rows that are not malformed are evidence: %j shows %s', (rows, order) => {
  expect(provenDateOrder(surveyOf(DATE, rows).evidence[0])).toBe(order);
});

test('the findings keep no cell', () => {
  const findings = surveyOf(
    mappingFor('lastname', { part: 'lastname' }),
    rowsOf(['Mr Ann Lee,b', 'Bo Lee,b']),
  );
  expect(findings.evidence).toEqual([
    { titled: { example: { row: 2 }, count: 1 }, untitled: { example: { row: 3 }, count: 1 } },
  ]);
});

test.each([
  [
    'custom.joined',
    ['25/03/2024'],
    { dateOrder: 'mdy' },
    /against the order.*month first/,
    /ขัดกับลำดับ.*เดือน\/วัน\/ปี/,
  ],
  [
    'custom.joined',
    ['03/04/24'],
    { dateOrder: 'mdy' },
    /^(?!.*order).*two-digit year/,
    /^(?!.*ลำดับ).*สองหลัก/,
  ],
  ['custom.joined', ['03/04/2024'], {}, /2024-04-03 or 2024-03-04/, /3 เม.ย. 2567 หรือ 4 มี.ค. 2567/],
  [
    'custom.joined',
    ['3/4/2024', '25/3/2024', '3/25/2024', '26/3/2024'],
    {},
    /day first \(as in row 3\) and .*month first \(as in row 4\)/,
    /วัน\/เดือน\/ปี \(เช่น แถว 3\) และแบบเดือน\/วัน\/ปี \(เช่น แถว 4\)/,
  ],
  ['custom.total', ['1,234', '12,5'], {}, /1234 or 1.234[^"]*row 3/, /1234 หรือ 1.234[^"]*แถว 3/],
  ['custom.total', ['-50', '+100'], {}, /^[^"]*row 3.*adds/, /^[^"]*แถว 3.*บวกเพิ่ม/],
  ['mobile_no', ['12'], {}, /in Thailand.*0812345678/, /ประเทศไทย.*0812345678/],
  ['custom.level', ['x'], { options: [...'abcdefghij'] }, /"h" or the 2 more/, /"h" หรืออีก 2 /],
])('in %s, the first of %j with %j is explained', (target, cells, options, english, thai) => {
  const [fault] = readingsOf(target, cells, options);
  expect([say(fault, 'en'), say(fault, 'th')]).toEqual([
    expect.stringMatching(english),
    expect.stringMatching(thai),
  ]);
});

test('findings that release 0.1.0 staged still decide', () => {
  const evidence = { mdy: '"3/25/2024" in row 3' };
  expect(createCellReader(DATE, TH, evidence)('3/4/2024')).toBe('2024-03-04');
  expect(createHabitNotes(DATE, TH, evidence)('3/25/2024', false)).toEqual(['mdy']);
  const fault = createCellReader(mappingFor('custom.total'), TH, { ',': '"12,5" in row 3' })('1,234');
  expect(say(fault, 'en')).toContain('also has numbers with the other decimal mark');
});

test('a note holds only for its own column, and an uncounted one always', () => {
  const marks = {
    logged: {
      habits: [
        [0, 'mdy'],
        [0, 'mdy=here'],
        [1, 'dmy'],
      ],
      written: [],
    },
  };
  expect(provenDateOrder(surveyOf(DATE, [{ cells: ['', ''], marks }]).evidence[0])).toBe('mdy');
});

test('a column of decimal commas stays one, however many of them are corrected in the log', () => {
  const mapping = mappingFor('custom.total');
  const [evidence] = surveyOf(mapping, Array(1500).fill({ cells: ['12,5', ''] })).evidence;
  const habits = createHabitNotes(mapping, TH, evidence)('12,5', false).map((habit) => [0, habit]);
  const log = Array(1200).fill({ cells: ['12.5', ''], marks: { logged: { habits, written: [] } } });
  expect(createCellReader(mapping, TH, surveyOf(mapping, log).evidence[0])('1,234').reason).toBe(
    'ambiguous_number',
  );
});

test.each([
  ['custom.joined', {}, ['03/04/2024', '25/03/2024', '03/25/2024', '2024-03-04', '3/4/24']],
  ['custom.joined', { era: 'buddhist', century: 'past' }, ['03/04/38', '15/03/38', '15/03/24', '38/03/15']],
  ['custom.total', {}, ['5', '1,234', '1.234', '12,5', '1.5', '+100']],
  ['custom.tags', {}, ['a, b', 'a;b', 'a|b;c', 'a, b|c', '"a;b"']],
  ['lastname', { part: 'firstname' }, ['นายเอก ดี', 'คุณภัทร ดี', 'มาลี ดี', 'Ann Lee']],
])(
  'in %s with %j, a corrected log reads as the corrected file, round after round',
  (target, options, texts) => {
    const mapping = mappingFor(target, options);
    const cell = fc.constantFrom('', 'x', ...texts);
    // Each row's cell in each round, and for how many rounds it is skipped for another reason.
    const story = fc.record({ cells: fc.tuple(cell, cell, cell), skips: fc.nat(2), isShifted: fc.boolean() });
    fc.assert(
      fc.property(fc.array(story, { maxLength: 6 }), (stories) => {
        const file = stories.map(({ cells, isShifted }) => ({
          cells: [cells[0], '', ...(isShifted ? ['x'] : [])],
        }));
        let left = file.map((row, index) => ({ ...row, index }));
        for (const round of [1, 2]) {
          const [evidence] = surveyOf(mapping, left).evidence;
          const read = createCellReader(mapping, TH, evidence);
          const notesOf = createHabitNotes(mapping, TH, evidence);
          left = left
            .filter(
              ({ cells, index }) =>
                stories[index].skips >= round || cells.length > 2 || read(cells[0])?.reason,
            )
            .map(({ cells, index }) => {
              file[index] = { cells: [stories[index].cells[round], ''] };
              const habits = notesOf(cells[0], cells.length > 2).map((habit) => [0, habit]);
              return { ...file[index], index, marks: { logged: { habits, written: [] } } };
            });
          const [ofLog, ofFile] = [left, file].map((rows) => {
            const read = createCellReader(mapping, TH, surveyOf(mapping, rows).evidence[0]);
            return left.map(({ cells }) => orCode(read(cells[0])));
          });
          expect(ofLog).toEqual(ofFile);
        }
      }),
      SEEDED,
    );
  },
);
