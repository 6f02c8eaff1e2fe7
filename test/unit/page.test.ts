import { expect, test } from 'vitest';
import { faultGroups } from '../../page/check/cures.js';
import { endingOf } from '../../page/state.js';
import { en } from '../../page/words/en/index.js';

const TARGETS = {
  date: { dateOrder: ['dmy', 'mdy'], era: ['buddhist'], century: ['past'] },
  number: { decimal: ['.', ','] },
  text: {},
};

function groupOf(kind, reason, value, options = {}) {
  const target = {
    name: 'custom.a',
    kind,
    choices: { ...TARGETS[kind], onInvalid: ['skip_row', 'skip_cell'] },
  };
  const shop = { account: {}, targets: { targets: [target] } };
  const about = { column: 'A', reason };
  const report = {
    faults: [{ ...about, count: 1 }],
    faultyValues: [{ ...about, values: [{ value, count: 1 }] }],
  };
  return faultGroups(en, shop, report, { mappings: [{ csvColumn: 'A', target: 'custom.a', ...options }] })[0];
}

test.each([
  ['date', 'ambiguous_date', '03/04/2024', {}, ['Date order']],
  ['date', 'ambiguous_date', '03/04/24', {}, ['Two-digit years', 'Date order']],
  ['date', 'ambiguous_date', '03/04/24', { dateOrder: 'dmy' }, ['Two-digit years']],
  ['date', 'ambiguous_date', '15/03/38', {}, ['Two-digit years']],
  ['date', 'invalid_date', '25/03/2024', { dateOrder: 'mdy' }, ['Date order']],
  ['date', 'invalid_date', '31/02/2024', { dateOrder: 'dmy' }, []],
  ['number', 'ambiguous_number', '+100', {}, ['Numbers with a plus sign are']],
  ['number', 'ambiguous_number', '1,234', {}, ['Decimal mark']],
  ['number', 'ambiguous_number', '-', {}, []],
])('a %s that is %s, as %s under %o, is asked about %o', (kind, reason, value, options, asked) => {
  const labels = groupOf(kind, reason, value, options).settings.map(({ setting }) => setting.label);
  expect(labels).toEqual([...asked, 'If a cell is still wrong']);
});

test('a text that stands for many different values can be blanked, but not replaced', () => {
  expect(groupOf('text', 'damaged_number', '8.1E+08').replace).toBe('blank');
  expect(groupOf('text', 'invalid_mobile_no', '081').replace).toBeUndefined();
});

test.each([
  [{ status: 'success', undo: { state: 'partial' } }, 'halfUndone'],
  [{ status: 'partial', undo: { state: 'done' }, correctedBy: {} }, 'undone'],
  [{ status: 'partial', correctedBy: {} }, 'corrected'],
  [{ status: 'partial', stats: { total: 9, error: {} } }, 'stopped'],
  [{ status: 'failed', stats: { total: 0, cancelled: true } }, 'cancelled'],
])('a job that is %o is shown as %s', (job, ending) => {
  expect(endingOf({ undo: { state: 'none' }, ...job })).toBe(ending);
});
