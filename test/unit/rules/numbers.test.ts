import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCell, readColumn, readWith, SEEDED, withDigits } from './support.js';

const GERMANY = { country: 'DE', timeZone: 'Europe/Berlin' } as const;

test.each([
  ['007', 7],
  ['-0', 0],
  ["'100", 100],
  ['฿1,234.50', 1234.5],
  ['2,500', 2500],
  ['1.234', 1.234],
  ['12,5', 12.5],
  ['0,123', 0.123],
  ['1234,567', 1234.567],
  ['1.234.567', 1234567],
  ['1\u202f234,567', 1234.567],
  ['1’234.5', 1234.5],
  ['12,34,567.5', 1234567.5],
  ['−5', -5],
  ['(1,200.00)', -1200],
  ['฿ (5)', -5],
  ['(5 €)', -5],
  ['-฿5', -5],
  ['NT$-5', -5],
  ['๑,๒๐๐ บาท', 1200],
  ['￥１，２００', 1200],
  ['1,200.-', 1200],
  ['1.200,-', 1200],
  ['12E3', 12000],
  ['1,234E+05', 123400],
  ['123456789012345', 123456789012345],
  ['1.500000000000000000', 1.5],
  [0.1 + 0.2, 0.3],
  [1.234, 1.234],
  [1e21, 1e21],
])('%j is %d', (cell, value) => expect(readCell('custom.total', cell)).toBe(value));

test.each([
  ...['about 5', '5%', '5k', '5²', '฿', '1,23,4', '1.2.3', '1,234.567,8', '1 23', '081 234 567', '5-'],
  ...['--5', '(-5)', '(5', '5)', '$5€', '0x10', 'Infinity', '1e999', '1e-999', '1-2', '15/03/2024'],
  ...['1234567890123456', '0.30000000000000004', 1234567890123456],
])('%j is no number', (cell) => expect(readCell('custom.total', cell)).toBe('invalid_number'));

test.each([
  [['1,234', '12,5', '1.000,25'], {}, ['ambiguous_number', 12.5, 1000.25]],
  [['1.234', '1.5', '1.234.567'], {}, ['ambiguous_number', 1.5, 1234567]],
  [['1,234', '1.5', '1 000', 12.5], {}, [1234, 1.5, 1000, 12.5]],
  [['1,234', '12,5 stars'], {}, [1234, 'invalid_number']],
  [['1,234', '1.234', '12.5', '7', 1.5], { decimal: ',' }, [1.234, 1234, 'invalid_number', 7, 1.5]],
  [['1,234', '12,5'], { decimal: '.' }, [1234, 'invalid_number']],
])('the column %j with %j gives %j', (cells, options, results) => {
  expect(readColumn('custom.total', cells, options)).toEqual(results);
});

test.each(['-', ' – ', '--', '฿ -', '$-'])('%j may be an accountant’s zero', (cell) => {
  expect(readWith('custom.total', cell)).toBe('ambiguous_number.dash');
});

test.each(['+100', '＋１００', '+฿100', '฿ +100', '+.5', { format: 'number', value: 5, shown: '+5 pts' }])(
  '%j puts its whole column in doubt, unless the mapping has a mode',
  (signed) => {
    const cells = [signed, '-50', 7, '', 'N/A', 'x'];
    const rest = [undefined, undefined, 'invalid_number'];
    expect(readColumn('custom.total', cells)).toEqual([...Array(3).fill('ambiguous_number'), ...rest]);
    for (const mode of ['set', 'add']) {
      expect(readColumn('custom.total', cells, { mode })).toEqual([expect.any(Number), -50, 7, ...rest]);
    }
  },
);

test.each([
  [['+100', '+.5'], { mode: 'set' }, [100, 0.5]],
  [['1.2E+05', '-50', '18+'], {}, [120000, -50, 'invalid_number']],
  [['+100', '-50'], { values: { '+100': 100 } }, [100, -50]],
  [['+100', '-'], { values: { '-': 0 } }, ['ambiguous_number', 'ambiguous_number']],
  [['+100', '-50'], { combine: 'count' }, [1, 1]],
])('the signs of %j with %j give %j', (cells, options, results) => {
  expect(readColumn('custom.total', cells, options)).toEqual(results);
});

test('a country with decimal commas', () => {
  expect(readColumn('custom.total', ['1.234', '1,234', 0.5], {}, GERMANY)).toEqual([1234, 1.234, 0.5]);
  expect(readColumn('custom.total', ['1.234', '0.5'], {}, GERMANY)).toEqual(['ambiguous_number', 0.5]);
});

test('an amount is read back however a locale prints it', () => {
  const locale = fc.constantFrom('en-US', 'th-TH', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
  const style = fc.constantFrom<Intl.NumberFormatOptions>(
    { minimumFractionDigits: 2 },
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'THB', currencySign: 'accounting' },
  );
  const cents = fc.oneof(fc.integer(), fc.integer({ min: -200_000, max: 200_000 }));
  fc.assert(
    fc.property(cents, locale, style, fc.constantFrom('0', '๐', '０'), (cents, locale, style, zero) => {
      const text = withDigits((cents / 100).toLocaleString(locale, style), zero);
      expect(readCell('custom.total', text)).toBe(cents / 100);
    }),
    SEEDED,
  );
});
