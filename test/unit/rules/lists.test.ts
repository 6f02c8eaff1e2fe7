import { expect, test } from 'vitest';
import { say } from '../../../words/index.js';
import { readColumn, readingsOf, readWith } from './support.js';

const options = ['Tea', 'Cake', 'Cake, bread', 'Salt, fat, acid', 'A|B', '"Best"'];

test.each([
  ...[',', ', ', '，', '、', ';', '；', '|', ' | ', '\n', '\r\n', ' ::: '].map((gap) => [
    `a${gap}b${gap}`,
    {},
    ['a', 'b'],
  ]),
  ['a;b|c\nd ::: e', {}, ['a', 'b', 'c', 'd', 'e']],
  ['a:::b', {}, ['a:::b']],

  ['"vip","beans, dark"', {}, ['vip', 'beans, dark']],
  ['x, "a; b" , “c, d”, y', {}, ['x', 'a; b', 'c, d', 'y']],
  ['"a, b"|c', {}, ['a, b', 'c']],
  ['"5"" disk, old", ""', {}, ['5" disk, old']],
  ['5" disk, 3" disk', {}, ['5" disk', '3" disk']],
  ['"big" buyer, "open', {}, ['"big" buyer', '"open']],

  ['Tea, cake,  BREAD, Cake', { options }, ['Tea', 'Cake, bread', 'Cake']],
  ['Salt, fat, acid, Cake, bread', { options }, ['Salt, fat, acid', 'Cake, bread']],
  ['Tea; Cake, bread', { options }, ['Tea', 'Cake, bread']],
  ['A|B, "Best"', { options }, ['A|B', '"Best"']],
  ['Tea, Salt, fat', { options }, 'invalid_option.item'],

  ['vip, over 1,000 baht, 1,250,000', {}, ['vip', 'over 1,000 baht', '1,250,000']],
  ['vip, ๑,๐๐๐', { separators: [','] }, ['vip', '๑,๐๐๐']],
  ['vip, 2023,2024,100', {}, ['vip', '2023', '2024', '100']],
  ['101,102', {}, ['101', '102']],
  ['"a, b",101,102', {}, ['a, b', '101', '102']],

  ['a;b, c|d', { separators: [';'] }, ['a', 'b, c|d']],
  ['a;b, c|d', { separators: [',', ';'] }, ['a', 'b', 'c|d']],
  ['a, b\r\nc', { separators: ['\n'] }, ['a, b', 'c']],
  ['a/b.c//-d', { separators: ['/', '//-'] }, ['a', 'b.c', 'd']],
  ['a, b; c', { separators: [] }, ['a, b; c']],
  ['x', { separators: [';'], values: { x: 'a, b; c' } }, ['a, b', 'c']],
])('%j with %j has the items %j', (cell, options, items) => {
  expect(readWith('custom.tags', cell, options)).toEqual(items);
});

test.each([';', '|', '\n', ' ::: '])('beside %j, only cells that a comma parts are in doubt', (gap) => {
  expect(readColumn('custom.tags', ['c, d', `a${gap}b`, `a${gap}1,000`, 'e', '"f, g"', '["h","i"]'])).toEqual(
    ['ambiguous_list', ['a', 'b'], 'ambiguous_list', ['e'], ['f, g'], ['h', 'i']],
  );
});

test.each([
  ['"a;b"', {}],
  ['["a|b"]', {}],
  ['A|B', { options }],
  ['a;b', { values: { 'a;b': 'a;c' } }],
  ['a;b', { separators: [',', ';'] }],
])('%j with %j casts no doubt on commas', (cell, options) => {
  expect(readColumn('custom.tags', ['Tea, Cake', cell], options)[0]).toEqual(['Tea', 'Cake']);
});

test("the fault names the column's separators", () => {
  const [fault] = readingsOf('custom.tags', ['a, b', 'c|d\ne']);
  expect(fault.params).toEqual({ separators: [',', '|', '\n'] });
  expect(say(fault, 'en')).toContain('has commas, pipes (|) and line breaks');
  expect(say(fault, 'th')).toContain('จุลภาค (,) และขีดตั้ง (|) และการขึ้นบรรทัดใหม่');
});
