import { expect, test } from 'vitest';
import { faultGroups } from '../../page/check/cures.js';
import { endingOf } from '../../page/state.js';
import { en } from '../../page/words/en/index.js';

const TARGETS = {
  date: { dateOrder: ['dmy', 'mdy'], era: ['buddhist'], century: ['past'] },
  number: { decimal: ['.', ','] },
  text: {},
};

function groupOf(kind, reason, value, options = {}, keys = []) {
  const target = {
    name: 'custom.a',
    kind,
    choices: { ...TARGETS[kind], onInvalid: ['skip_row', 'skip_cell'] },
  };
  const shop = { account: {}, targets: { targets: [target] } };
  const about = { column: 'A', reason };
  const report = {
    reading: { signs: { 'custom.a': 1 } },
    faults: [{ ...about, count: 1 }],
    faultyValues: [{ ...about, values: [{ value, count: 1 }] }],
  };
  return faultGroups(en, shop, report, {
    keys,
    mappings: [{ csvColumn: 'A', target: 'custom.a', ...options }],
  })[0];
}

test.each([
  ['date', 'ambiguous_date', '03/04/2024', {}, ['Date order']],
  ['date', 'ambiguous_date', '03/04/24', {}, ['Two-digit years', 'Date order']],
  ['date', 'ambiguous_date', '03/04/24', { dateOrder: 'dmy' }, ['Two-digit years']],
  ['date', 'ambiguous_date', '15/03/38', {}, ['Two-digit years']],
  ['date', 'ambiguous_date', '1990-03-04', {}, []],
  ['date', 'invalid_date', '25/03/2024', { dateOrder: 'mdy' }, ['Date order']],
  ['date', 'invalid_date', '31/02/2024', { dateOrder: 'dmy' }, []],
  [
    'number',
    'ambiguous_number',
    '+100',
    {},
    ['1 of 1 has a sign. Your answer covers the whole column. All its numbers are'],
  ],
  ['number', 'ambiguous_number', '1,234', {}, ['Decimal mark']],
  ['number', 'ambiguous_number', '-', {}, []],
])('a %s that is %s, as %s under %o, is asked about %o', (kind, reason, value, options, asked) => {
  const labels = groupOf(kind, reason, value, options).settings.map(({ setting }) => setting.label);
  expect(labels).toEqual([...asked, 'If a cell is still wrong']);
});

test.each([
  ['email', 'invalid_email', [], 'row', [null]],
  ['number', 'invalid_number', [], 'row', ['0', null]],
  ['number', 'damaged_number', [], 'row', [null]],
  ['text', 'masked_value', [], 'row', [null]],
  ['boolean', 'invalid_boolean', [], undefined, ['true', 'false', null]],
  ['list', 'too_long', [], 'item', [null]],
  ['text', 'invalid_mobile_no', [], undefined, []],
  ['text', 'invalid_mobile_no', ['A'], 'row', []],
  ['phone', 'invalid_mobile_no', ['A'], 'row', []],
  ['phone', 'invalid_mobile_no', ['A', 'B'], 'row', [null]],
  ['text', 'missing_key', ['A'], 'row', []],
])(
  'a %s that is %s, with the keys %j, is typed by %s and replaced by %j',
  (kind, reason, keys, types, replaced) => {
    const group = groupOf(
      kind,
      reason,
      'x',
      {},
      keys.map((csvColumn) => ({ csvColumn })),
    );
    expect([group.types, group.replacements.map(([to]) => to)]).toEqual([types, replaced]);
  },
);

test.each([
  [{ status: 'success', undo: { state: 'partial' } }, 'halfUndone'],
  [{ status: 'partial', undo: { state: 'done' }, correctedBy: {} }, 'undone'],
  [{ status: 'partial', correctedBy: { rows: { left: 0 } } }, 'corrected'],
  [{ status: 'partial', correctedBy: { rows: { left: 1 } } }, 'partial'],
  [{ status: 'partial', correctedBy: { rows: null } }, 'partial'],
  [{ status: 'partial', stats: { total: 9, error: {} } }, 'stopped'],
  [{ status: 'failed', stats: { total: 0, cancelled: true } }, 'cancelled'],
])('a job that is %o is shown as %s', (job, ending) => {
  expect(endingOf({ undo: { state: 'none' }, ...job })).toBe(ending);
});
