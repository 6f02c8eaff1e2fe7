import { expect, test } from 'vitest';
import { createHabitNotes } from '../../../rules/columns/evidence.js';
import { mappingFor, orCode, readColumn, readingsOf, surveyOf, TH } from './support.js';

const dateCell = (value) => ({ format: 'date', value, shown: value });
const DATE_CELLS = ['1990-03-04', '1985-05-05', '1992-01-02 10:30:00'].map(dateCell);
const SWAPPED = ['ambiguous_date.half_swapped', '1985-05-05', 'ambiguous_date.half_swapped'];
const REAL = ['1990-03-04', '1985-05-05', '1992-01-02'];

test.each([
  [['25/03/1990'], {}, SWAPPED],
  [['25/03/1990'], { dateOrder: 'dmy' }, SWAPPED],
  [['13-3-2533 10:00', '', 'soon', '01/01/1900', '31/12/90'], {}, SWAPPED],
  [['25/03/1990', '1/2/1990'], { values: { '1/2/1990': null } }, SWAPPED],
  [[], {}, REAL],
  [['soon', '30/12/1899'], {}, REAL],
  [['25/03/1990', '12/03/1990'], {}, REAL],
  [['25/03/1990', '1990-03-13'], {}, REAL],
])('beside %j with %j, three early date cells give %j', (others, options, results) => {
  const readings = readingsOf('custom.joined', [...DATE_CELLS, ...others], options);
  expect(readings.slice(0, 3).map(orCode)).toEqual(results);
});

test('two date cells prove nothing, and nor does ISO text', () => {
  expect(readColumn('custom.joined', [...DATE_CELLS.slice(0, 2), '25/03/1990'])[0]).toBe('1990-03-04');
  expect(readColumn('custom.joined', [...REAL, '25/03/1990'])[0]).toBe('1990-03-04');
});

test('a log raises no doubt that the rest of its file had ruled out', () => {
  const mapping = mappingFor('custom.joined');
  const logged = [...DATE_CELLS, '25/03/1990'].map((cell) => ({ cells: [cell, ''] }));
  const [evidence] = surveyOf(mapping, [...logged, { cells: ['1990-03-13', ''] }]).evidence;
  const habits = createHabitNotes(mapping, TH, evidence)('', false).map((habit) => [0, habit]);
  const log = logged.map((row) => ({ ...row, marks: { logged: { habits, written: [] } } }));
  expect([logged, log].map((rows) => 'swapped' in surveyOf(mapping, rows).evidence[0])).toEqual([
    true,
    false,
  ]);
});
