import { describe, expect, test } from 'vitest';
import {
  countOverwritten,
  figuresOf,
  overwrittenInCheck,
} from '../../../features/saved-imports/rules/figures.js';
import { judge } from '../../../features/saved-imports/rules/guards.js';
import { isExportName, isSavedName } from '../../../features/saved-imports/rules/names.js';
import { say } from '../../../words/index.js';

const LAST = {
  rows: 1000,
  matching: 900,
  errors: 50,
  friends: 800,
  updated: 90,
  overwritten: { 'custom.tier': 80 },
};
const guardsOf = (now, last = {}, more = {}, without = []) =>
  judge({ now: now && { ...LAST, ...now }, last: { ...LAST, ...last }, ...more }, without).map(
    ({ guard }) => guard,
  );
const tier = (count) => ({ overwritten: { 'custom.tier': count } });

describe('the guards', () => {
  test.each([
    ['a file like the last', {}, []],
    ['70% of the rows', { rows: 700, matching: 630 }, []],
    ['one row fewer', { rows: 699, matching: 630 }, ['too_few_rows']],
    ['ten times the rows', { rows: 10_000, matching: 9000 }, []],
    ['errors 10 points higher', { errors: 150 }, []],
    ['one error more', { errors: 151 }, ['more_errors']],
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

  test('hold the same bytes, also if the check failed over them', () => {
    expect(guardsOf({}, {}, { sameAsJob: 7 })).toEqual(['same_file']);
    expect(guardsOf(null, {}, { sameAsJob: 7 })).toEqual(['unreadable', 'same_file']);
  });

  test('can be turned off one by one', () => {
    expect(guardsOf({ rows: 100, matching: 90 }, {}, { sameAsJob: 7 }, ['too_few_rows'])).toEqual([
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
    const holds = judge({ now, last: LAST, sameAsJob: 7 });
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
