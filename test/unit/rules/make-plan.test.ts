import { expect, test } from 'vitest';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { catalog, TH } from './support.js';

const KEY = { field: 'mobile_no', csvColumn: 'Phone' };
const to = (target: unknown, more = {}) => ({ csvColumn: 'A', target, ...more });

test('a plan takes kinds, lengths and options from the account', () => {
  const mappings = [
    to('email', { mode: null, decimal: ',', extra: 1 }),
    to('custom.joined', { mode: 'fill', dateOrder: 'mdy' }),
    to('custom.level'),
  ];
  expect(makePlan({ field: 'field.user_id', csvColumn: ' Id ' }, mappings, catalog, TH)).toStrictEqual({
    key: { column: 'Id', target: { store: 'field', name: 'user_id' }, kind: 'exact' },
    mappings: [
      {
        column: 'A',
        target: { store: 'field', name: 'email' },
        mode: 'set',
        modeIsDefault: true,
        kind: 'email',
        maxLength: 30,
      },
      {
        column: 'A',
        target: { store: 'custom', name: 'joined' },
        mode: 'fill',
        kind: 'date',
        dateOrder: 'mdy',
      },
      {
        column: 'A',
        target: { store: 'custom', name: 'level' },
        mode: 'set',
        modeIsDefault: true,
        kind: 'select',
        options: ['Gold', 'Rose Gold', 'vip', 'VIP', '1'],
      },
    ],
    locale: TH,
  });
});

test('a value for everyone is checked once, and stored as a cell would be', () => {
  const given = [
    { target: 'custom.level', value: 'gold' },
    { target: 'custom.total', value: '+1,200', mode: 'add' },
    { target: 'custom.vip', value: false },
    { target: 'custom.tier', value: '', mode: 'replace' },
  ];
  expect(makePlan(KEY, given, catalog, TH).mappings.map(({ value }) => value)).toEqual([
    'Gold',
    1200,
    false,
    null,
  ]);
});

test.each(['a.b', 'field.email', '__proto__'])(
  'an attribute may be named %s, and the key unwritable',
  (key) => {
    const attributes = [{ key, label: null, dataType: 'string', options: null }];
    const plan = makePlan(KEY, [to(`custom.${key}`)], { fields: [], attributes }, TH);
    expect(plan.mappings[0]?.target).toEqual({ store: 'custom', name: key });
  },
);

test.each([
  [null, [to('email')], 'invalid_mapping', 'how to find friends'],
  [{ ...KEY, csvColumn: ' ' }, [to('email')], 'invalid_mapping', 'how to find friends'],
  [KEY, [], 'invalid_mapping', 'at least one'],
  [KEY, { A: 'email' }, 'invalid_mapping', 'at least one'],
  [KEY, [to('email'), to(5)], 'invalid_mapping', 'Mapping 2'],
  [KEY, [to('email', { mode: 'append' })], 'invalid_mapping', '"set", "fill", "replace"'],
  [KEY, [to('email', { mode: 'add' })], 'invalid_mapping', 'mode (add) makes no sense'],
  [KEY, [to('custom.total', { mode: 'remove' })], 'invalid_mapping', 'mode (remove)'],
  [KEY, [to('custom.tier', { combine: 'max' })], 'invalid_mapping', 'combine (max)'],
  [KEY, [to('custom.joined', { combine: 'count' })], 'invalid_mapping', 'combine (count)'],
  [KEY, [to('custom.total', { part: 'firstname' })], 'invalid_mapping', 'part'],
  [KEY, [to('custom.tier', { era: 'buddhist', century: 'past' })], 'invalid_mapping', 'era'],
  [KEY, [{ target: 'firstname', value: 'Ann Lee', part: 'firstname' }], 'invalid_mapping', 'together with'],
  [KEY, [to('custom.tier', { values: { a: ['b'] } })], 'invalid_mapping', 'replacements'],
  [KEY, [to('custom.tier', { values: { ...Array(1001).fill('a') } })], 'invalid_mapping', 'up to 1000'],
  [KEY, [to('custom.tier', { values: { a: 'b', A: 'c' } })], 'invalid_mapping', 'two different values'],
  [KEY, [to('custom.tier', { value: 'Gold' })], 'invalid_mapping', 'either'],
  [KEY, [{ target: 'custom.tier' }], 'invalid_mapping', 'either'],
  [KEY, [{ target: 'custom.total', value: 'many' }], 'invalid_mapping', '"many" does not fit'],
  [KEY, [{ target: 'custom.level', value: 'Tin' }], 'invalid_mapping', 'does not fit'],
  [KEY, [{ target: 'custom.tier', value: '' }], 'invalid_mapping', 'does not fit'],
  [KEY, [{ target: 'firstname', value: 'A B', part: 'firstname' }], 'invalid_mapping', 'csvColumn'],
  [{ ...KEY, also: Array(5).fill(KEY) }, [to('email')], 'invalid_mapping', 'up to 4'],
  [{ ...KEY, also: [{ ...KEY, field: 'firstname' }] }, [to('email')], 'unknown_target', 'firstname'],
  [KEY, [to('email'), to('field.email')], 'invalid_mapping', 'both go to'],
  [KEY, [to('field.line_oa_id')], 'unknown_target', 'line_oa_id'],
  [KEY, [to('user_id')], 'unknown_target', 'user_id'],
  [KEY, [to('constructor')], 'unknown_target', 'constructor'],
  [KEY, [to('custom.__proto__')], 'unknown_target', '__proto__'],
  [KEY, [to('custom.teir')], 'unknown_target', '"tier"'],
  [{ ...KEY, field: 'firstname' }, [to('email')], 'unknown_target', 'firstname'],
  [{ ...KEY, field: 'custom.nope' }, [to('email')], 'unknown_target', 'nope'],
])('%j with %j is %s', (key, mappings, code, words) => {
  expect(() => makePlan(key, mappings, catalog, TH)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(words) }),
  );
});

test.each([
  ['over 1,000 mappings', KEY, Array.from({ length: 1001 }, (_, n) => to(`custom.a${n}`))],
  ['over 1 MiB of mappings', KEY, [to('custom.tier', { values: { a: 'ก'.repeat(350_000) } })]],
  ['a key of over 1 MiB', { ...KEY, csvColumn: 'a'.repeat(1024 ** 2) }, [to('email')]],
])('%s is too much', (_, key, mappings) => {
  expect(() => makePlan(key, mappings, catalog, TH)).toThrow('1 MiB');
});
