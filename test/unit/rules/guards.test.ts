import { describe, expect, test } from 'vitest';
import {
  countOverwritten,
  figuresOf,
  overwrittenInCheck,
} from '../../../features/saved-imports/rules/figures.js';
import { judge } from '../../../features/saved-imports/rules/guards.js';
import { isExportName, isSavedName } from '../../../features/saved-imports/rules/names.js';
import { newStatuses } from '../../../features/saved-imports/rules/statuses.js';
import { say } from '../../../words/index.js';

const LAST = {
  rows: 1000,
  matching: 900,
  errors: 50,
  friends: 800,
  updated: 90,
  overwritten: { 'custom.tier': 80 },
};
const NOTHING_ELSE = { plan: null, report: {}, newStatuses: [], swapped: [] };
const guardsOf = (now, last = {}, more = {}, without = []) =>
  judge(
    { now: now && { ...LAST, ...now }, last: { ...LAST, ...last }, ...NOTHING_ELSE, ...more },
    without,
  ).map(({ guard }) => guard);
const tier = (count) => ({ overwritten: { 'custom.tier': count } });

describe('the guards', () => {
  test.each([
    ['a file like the last', {}, []],
    ['70% of the rows', { rows: 700, matching: 630 }, []],
    ['one row fewer', { rows: 699, matching: 630 }, ['too_few_rows']],
    ['ten times the rows', { rows: 10_000, matching: 9000 }, []],
    ['errors 10 points higher', { errors: 150 }, []],
    ['one error more', { errors: 151 }, ['more_errors']],
    ['one skipped cell more', { errors: 100, skippedCells: 51 }, ['more_errors']],
    ['two thirds of the matches', { matching: 600 }, []],
    ['one match fewer', { matching: 599 }, ['fewer_matches']],
    ['overwrites 50 points higher', tier(480), []],
    ['one overwrite more', tier(481), ['more_overwrites']],
    ['19 friends, all overwritten', { friends: 19, ...tier(19) }, []],
    ['20 friends, all overwritten', { friends: 20, ...tier(20) }, ['more_overwrites']],
    ['a target that the last file had not', { overwritten: { 'field.email': 401 } }, ['more_overwrites']],
    ['two targets that pass only apart', { overwritten: { 'field.email': 400, 'field.lastname': 400 } }, []],
    [
      'all at once',
      { rows: 300, matching: 100, errors: 200, friends: 50, ...tier(50) },
      ['too_few_rows', 'more_errors', 'fewer_matches', 'more_overwrites'],
    ],
    ['a failed check', null, ['unreadable']],
  ])('%s', (_, now, guards) => expect(guardsOf(now)).toEqual(guards));

  test('are exact where floating point is not', () => {
    expect(0.4 - 0.3).toBeGreaterThan(0.1);
    expect(guardsOf({ errors: 400 }, { errors: 300 })).toEqual([]);
  });

  const planOf = (mapping) => ({
    key: { column: 'Phone' },
    mappings: [{ column: 'Total', target: { store: 'custom', name: 'tier' }, kind: 'number', ...mapping }],
  });
  const half = { rows: 500, matching: 450 };
  const losing = (removedFrom) => ({
    plan: planOf({ exclusive: true }),
    report: { holders: 100, removedFrom },
  });
  const alike = { fault: { code: 'already_imported.alike', params: { job: 7, target: 'custom.tier' } } };

  test.each([
    ['the same bytes', {}, { sameAs: 7 }, ['same_file']],
    ['the bytes of a file that lay in the folder', {}, { sameAs: 'folder' }, ['same_file']],
    ['amounts that were added before', null, alike, ['added_before']],
    ['a log without its notes', null, { fault: { code: 'already_imported.no_notes' } }, ['added_before']],
    ['a missing column', null, { fault: { code: 'missing_column' } }, ['unreadable']],
    ['half the orders, to add', half, { plan: planOf({ mode: 'add', per: ['Order'] }) }, []],
    ['half the orders, to set', half, { plan: planOf({ mode: 'set', per: ['Order'] }) }, ['too_few_rows']],
    ['half the rows, to add', half, { plan: planOf({ mode: 'add', per: [] }) }, ['too_few_rows']],
    ['a list that loses 30%', {}, losing(30), []],
    ['a list that loses one more', {}, losing(31), ['too_few_rows']],
  ])('%s', (_, now, more, guards) => expect(guardsOf(now, {}, more)).toEqual(guards));

  const statuses = (...values) => ({ newStatuses: values.map((value) => ({ column: 'Status', value })) });
  test.each([
    ['added_before', null, alike, ['Total']],
    ['new_status', {}, statuses('Held', ''), ['Status', 'Held']],
    ['new_status', {}, statuses(...'abcde'), ['Status']],
    ['swapped_columns', {}, { swapped: [['Points', 'Spend']] }, ['Points', 'Spend']],
    ['more_errors', { errors: 500 }, { report: { faults: [{ column: 'Born' }] } }, ['Born']],
    ['fewer_matches', { matching: 1 }, {}, ['Phone']],
    ['more_overwrites', tier(800), {}, ['tier', 'Total']],
  ])('%s names its columns', (guard, now, more, names) => {
    const holds = judge({
      ...NOTHING_ELSE,
      now: now && { ...LAST, ...now },
      last: LAST,
      plan: planOf({}),
      ...more,
    });
    expect(holds.map((hold) => hold.guard)).toEqual([guard]);
    for (const language of ['en', 'th'])
      expect(say(holds[0].fault, language).match(/"[^"]*"/g)).toEqual(names.map((name) => `"${name}"`));
  });

  test('find new statuses only under `where`, however they are spelt', () => {
    const column = (name, ...values) => ({ column: name, values: values.map((value) => ({ value })) });
    const layout = {
      header: ['Status', 'Shipping status'],
      where: [{ index: 0 }],
      statuses: [column('Status', 'PAID', 'Lost'), column('Shipping status', 'Late')],
    };
    const earlier = [
      { column: 'status', value: 'Paid' },
      { column: 'Shipping status', value: 'Lost' },
    ];
    expect(newStatuses(layout, earlier)).toEqual([{ column: 'Status', value: 'Lost' }]);
  });

  test('can be turned off one by one', () => {
    expect(guardsOf({ rows: 100, matching: 90 }, {}, { sameAs: 7 }, ['too_few_rows'])).toEqual([
      'same_file',
      'more_errors',
    ]);
  });

  test('take a last file without figures for one without errors or overwrites', () => {
    const none = { rows: 0, matching: 0, errors: 0, friends: 0, overwritten: {} };
    expect(guardsOf({}, none)).toEqual([]);
    expect(guardsOf({ errors: 101, ...tier(401) }, none)).toEqual(['more_errors', 'more_overwrites']);
  });

  test('say what is different, within a message’s length, in both languages', () => {
    const overwritten = Object.fromEntries([...'abcdef'].map((key) => [`custom.${key.repeat(200)}`, 50]));
    const now = { rows: 300, matching: 100, errors: 200, friends: 50, updated: 50, overwritten };
    const holds = judge({ now, last: LAST, ...NOTHING_ELSE, sameAs: 7 });
    expect(say(holds[1].fault, 'en')).toContain('has 300 rows, and the last good one had 1,000');
    expect(say(holds[2].fault, 'th')).toContain('200 จาก 300 แถว (67%)');
    for (const { fault } of holds) expect(say(fault, 'en').length).toBeLessThan(1000);
  });
});

describe('figures', () => {
  const mapping = (name, kind, mode) => ({ target: { store: 'custom', name }, kind, mode });
  const plan = {
    key: { kind: 'phone' },
    mappings: [
      mapping('tier', 'text', 'replace'),
      mapping('points', 'number', 'add'),
      mapping('tags', 'list', 'add'),
    ],
  };

  test('a row with a bad cell matches, and one with a bad key does not', () => {
    const reasons = Object.entries({
      no_match: 5,
      missing_key: 2,
      invalid_mobile_no: 3,
      invalid_email: 7,
    }).map(([reason, count]) => ({ reason, count }));
    const stats = { total: 100, updated: 60, unchanged: 20, merged: 3, noMatch: 5, errors: 12, reasons };
    expect(figuresOf(stats, plan, {})).toEqual({
      rows: 100,
      matching: 90,
      errors: 12,
      friends: 80,
      updated: 60,
      overwritten: {},
    });
  });

  test('rows that `where` leaves out are none, and older ones match', () => {
    const stats = { total: 100, filtered: 70, older: 10, noMatch: 5 };
    expect(figuresOf(stats, plan, {})).toMatchObject({ rows: 40, matching: 35 });
  });

  test("a forgotten person's rows are no errors", () => {
    const reasons = [
      { reason: 'forgotten', count: 2 },
      { reason: 'invalid_date', count: 1 },
    ];
    expect(figuresOf({ total: 8, errors: 3, reasons }, plan, {})).toMatchObject({ rows: 8, errors: 1 });
  });

  test('stats of another shape count as none', () => {
    expect(figuresOf({ total: 9, errors: ['row 2'], reasons: {} }, plan, {})).toMatchObject({
      rows: 9,
      errors: 0,
    });
  });

  test('filling, adding and appending overwrite nothing, in a check as in an import', () => {
    const changes = [
      { from: [null, '1', '["a"]'], to: ['"Gold"', '2', '["a","b"]'] },
      { from: ['""', null, null], to: ['"Gold"', null, null] },
      { from: ['"Silver"', null, null], to: ['"Gold"', null, null] },
      { from: ['"Silver"', null, null], to: [null, null, null] },
      { from: [null, '5', null], to: [null, '6', null] },
    ];
    const overwritten = {};
    countOverwritten(plan, changes, overwritten);
    expect(overwritten).toEqual({ 'custom.tier': 2 });
    const effects = { filled: 2, overwritten: 1, cleared: 1 };
    const targets = { 'custom.tier': effects, 'custom.points': effects, 'custom.tags': effects };
    expect(overwrittenInCheck(plan, { targets })).toEqual(overwritten);
  });
});

describe('names', () => {
  test.each(['a', 'nightly', 'till-2_v1.5', 'สมาชิกสาขาที่ 1', '会員', 'ก'.repeat(60)])(
    '%s is a saved import’s',
    (name) => expect(isSavedName(name)).toBe(true),
  );
  test.each([
    '',
    '.',
    '..',
    '../x',
    'a/b',
    'a\\b',
    '.a',
    'a.',
    '-a',
    'a%2f',
    'a\n',
    'a\u202e',
    'a*',
    'a／b',
    'ก'.repeat(61),
  ])('%j is not', (name) => expect(isSavedName(name)).toBe(false));
  test.each(['members.csv', 'สมาชิก.xlsx', 'export', 'part.csv', 'report.pdf'])(
    '%s is taken from a folder',
    (name) => expect(isExportName(name)).toBe(true),
  );
  test.each([
    '',
    '.DS_Store',
    '.a.csv.Xy12',
    '~$a.xlsx',
    'a.csv~',
    'a.csv.PART',
    'a.csv.filepart',
    'a.tmp',
    'a.csv.md5',
    'Thumbs.db',
  ])('%j is left there', (name) => expect(isExportName(name)).toBe(false));
});
