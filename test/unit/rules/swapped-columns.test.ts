import { en, Faker, th } from '@faker-js/faker';
import { describe, expect, test } from 'vitest';
import { judge } from '../../../features/saved-imports/rules/guards.js';
import { swappedColumns } from '../../../features/saved-imports/rules/swaps.js';
import { ProfileSurvey } from '../../../rules/columns/profile.js';

const day = (number) => new Date(Date.UTC(2025, 0, 1 + number)).toISOString().slice(0, 10);
const dayFirst = (number) => day(number).split('-').reverse().join('/');

/** Each night most members buy something, and a few join. With `onlyNew`, a file has nobody of the last one. */
function* nights(seed, { members: size, locale, onlyNew = false }) {
  const faker = new Faker({ locale: [locale, en], seed });
  const int = (min, max) => faker.number.int({ min, max });
  function member() {
    const Points = int(0, 2000);
    return {
      Phone: `08${faker.string.numeric(8)}`,
      Member: `M${int(10_000, 99_999)}`,
      First: faker.person.firstName(),
      Last: faker.person.lastName(),
      Email: faker.internet.email({ firstName: faker.string.alpha(5), lastName: faker.string.alpha(7) }),
      Tier: faker.helpers.arrayElement(['Silver', 'Silver', 'Gold']),
      Branch: faker.helpers.arrayElement(['Siam', 'Silom', 'Bangna']),
      Points,
      Earned: Points + int(1, 200),
      Spend: int(500, 99_999),
      Visits: int(1, 30),
      Born: dayFirst(-int(7000, 20_000)),
      Joined: dayFirst(-int(30, 900)),
      Visited: dayFirst(-int(0, 30)),
      Note: '',
      // Nothing tells these two pairs apart, so they must never be taken for swapped.
      Dice: 0,
      Lots: 0,
      Mail: '',
      Post: '',
    };
  }
  let members = Array.from({ length: size }, member);
  for (let night = 0; ; night++) {
    members = onlyNew
      ? members.map(member)
      : [...members, ...Array.from({ length: int(0, size / 20) }, member)];
    for (const each of members) {
      const [Mail, Post] = [0, 0].map(() => (int(0, 1) ? 'yes' : 'no'));
      Object.assign(each, { Dice: int(1, 500), Lots: int(1, 500), Mail, Post });
      if (int(1, 10) > 8) continue;
      const points = int(1, 100);
      each.Points = int(1, 10) === 1 ? int(0, each.Points) : each.Points + points;
      each.Earned += points;
      each.Spend += points * 25;
      each.Visits += 1;
      each.Visited = dayFirst(night);
    }
    yield structuredClone(members);
  }
}

function profiled(rows, { swap = [], header = Object.keys(rows[0]), used = header } = {}) {
  const [keyIndex, ...mappingIndexes] = used.map((name) => header.indexOf(name));
  const layout = { header, keyIndex, mappingIndexes };
  const sources = header.map((name) => (swap.includes(name) ? swap.find((other) => other !== name) : name));
  const survey = new ProfileSurvey(layout);
  for (const row of rows) survey.see({ cells: sources.map((name) => String(row[name])) });
  return { layout, profile: JSON.parse(JSON.stringify(survey.profile() ?? null)) };
}

/** As a check would count them, with `stored` on the friends. */
function figuresOf(rows, stored) {
  const before = new Map(stored.map((row) => [row.Phone, row]));
  const changed = (name) => rows.filter((row) => (before.get(row.Phone) ?? row)[name] !== row[name]).length;
  const overwritten = Object.fromEntries(['Points', 'Spend', 'Visited'].map((name) => [name, changed(name)]));
  return { rows: rows.length, matching: rows.length, friends: rows.length, errors: 0, overwritten };
}

const SWAPS = [
  ['Points', 'Spend'],
  ['Points', 'Earned'],
  ['Points', 'Visits'],
  ['First', 'Last'],
  ['Born', 'Joined'],
  ['Joined', 'Visited'],
  ['Tier', 'Branch'],
  ['Phone', 'Member'],
  ['Phone', 'Spend'],
  ['Last', 'Email'],
  ['Points', 'Note'],
];

describe.each([
  ['40 Thai members', { members: 40, locale: th }],
  ['600 members with English names', { members: 600, locale: en }],
  ['60 new Thai members a night', { members: 60, locale: th, onlyNew: true }],
  ['200 new members a night, with English names', { members: 200, locale: en, onlyNew: true }],
])('thirty nights of %s', (_, shop) => {
  test('are held at most once, and any of them is with two columns swapped', () => {
    const files = nights(1, shop);
    const [held, missed] = [[], []];
    let stored = files.next().value;
    let [last, lastFigures] = [profiled(stored), figuresOf(stored, [])];
    for (let night = 1; night <= 30; night++) {
      const rows = files.next().value;
      const file = profiled(rows);
      const [now, swapped] = [figuresOf(rows, stored), swappedColumns(file, last)];
      expect(swapped).toEqual([]);
      if (judge({ now, last: lastFigures, plan: null, report: {}, newStatuses: [], swapped }).length > 0)
        held.push(night);
      for (const swap of SWAPS) {
        const [a, b] = swap.map((name) => file.layout.header.indexOf(name));
        const pair = { ...file, profile: { [a]: file.profile[b], [b]: file.profile[a] } };
        if (swappedColumns(pair, last).length === 0) missed.push(`${swap} on night ${night}`);
      }
      [last, lastFigures, stored] = [file, now, rows];
    }
    expect(held.length).toBeLessThanOrEqual(1);
    expect(missed).toEqual([]);
  });
});

describe('two nights', () => {
  const [monday, tuesday] = nights(2, { members: 100, locale: th });
  const last = profiled(monday);

  test.each(SWAPS)('name %s and %s, and no other column', (...swap) =>
    expect(swappedColumns(profiled(tuesday, { swap }), last)).toEqual([swap]),
  );

  test('may have their columns in another order', () => {
    const header = Object.keys(tuesday[0]).reverse();
    expect(swappedColumns(profiled(tuesday, { header }), last)).toEqual([]);
  });

  test.each([
    [['Phone', 'Points'], 1],
    [['Phone', 'Tier'], 0],
  ])('with points and spend swapped, and only %j read, have %i swaps', (used, swaps) =>
    expect(swappedColumns(profiled(tuesday, { swap: ['Points', 'Spend'], used }), last)).toHaveLength(swaps),
  );

  test('of orders, each shipped on the next day, are not swapped', () => {
    const orders = (number) =>
      profiled(monday.map(() => ({ Ordered: day(number), Shipped: day(number + 1) })));
    for (let number = 0; number < 62; number++)
      expect(swappedColumns(orders(number + 1), orders(number))).toEqual([]);
  });
});

describe('a profile', () => {
  const rows = (length) => Array.from({ length }, (_, n) => ({ Name: `Malee ${n}`, Note: n ? '' : 'VIP' }));

  test('has only counts, of at most 512 rows', () => {
    const { profile } = profiled(rows(20_000));
    expect(JSON.stringify(profile)).toMatch(/^[\d{}[\]":,]+$/);
    expect(profile[0][0]).toEqual({ 6: 313 });
  });

  test('says next to nothing of a few cells', () => {
    expect(profiled(rows(9)).profile).toBeNull();
    expect(profiled(rows(10)).profile[1]).toEqual([{ 0: 9, 7: 1 }]);
  });
});
