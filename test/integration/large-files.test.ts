// A large file is staged another way than a small one, and must come to the same. A wide column makes it large.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createAccount,
  createJob,
  errorLog,
  jobRow,
  phone,
  tierFile,
  useSite,
  valuesOfFriends,
} from '../support/cms.js';

const CHUNK_SIZE = 50;
const site = useSite(['worker'], { CHUNK_SIZE: String(CHUNK_SIZE) });

const FRIENDS = 2400;
const WIDE = 'x'.repeat(2800);
const HEADER = ['Phone', 'Email', 'Name', 'Tier', 'Total', 'Joined', 'Tags', 'City'];
const MAP = {
  Name: 'firstname',
  Tier: 'custom.tier',
  Total: 'custom.total',
  Joined: 'custom.joined',
  Tags: 'custom.tags',
  City: 'custom.city',
};
/** The friends up to here already hold what their one row says. */
const SETTLED = 2100;
const pick = fc.constantFrom;

const email = (n) => `${n}@example.com`;
const usualRow = (n) => [
  phone(n),
  email(n),
  `Name ${n}`,
  'Gold',
  '5',
  '2024-03-04',
  'a, b',
  n % 3 ? 'Nan' : '',
];
const usualFriend = (n) => ({
  mobile_no: phone(n),
  email: email(n),
  firstname: `Name ${n}`,
  custom_attribute: { tier: 'Gold', total: 5, joined: '2024-03-04', tags: ['a', 'b'] },
});

/** Mostly `usual`, so that a row often differs from its friend in one way alone. */
const rarely = (usual, ...others) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, pick(...others));
// Among these are the signs of LIKE and of a packed record.
const TEXTS = ['%', '_ok', 'N%', 'N\\ok', 'N\\%', 'Nok\x1f"Gold"', '\x1d', 'nok', 'null'];

const oddity = fc.record({
  friend: fc.record({
    spelling: rarely('plain', '+66', 'dashes', 'shared'),
    firstname: rarely('Nok', null, '', ...TEXTS),
    container: rarely('object', null, [1], 'text'),
    attributes: fc.record({
      tier: rarely('Gold', undefined, null, '', 7, ['Gold'], ...TEXTS),
      total: rarely(5, undefined, '5', 5.5, 50),
      joined: rarely('2024-03-04', undefined, '2024-04-03'),
      tags: rarely(['a', 'b'], undefined, ['b', 'a'], ['a'], [], 'a, b'),
    }),
  }),
  rows: fc.array(
    fc.record({
      key: rarely('own', 'with next', 'with unknown', 'unknown', 'none'),
      cells: fc.tuple(
        rarely('Nok', '', '-', ...TEXTS),
        rarely('Gold', '', 'N/A', '7', ...TEXTS),
        rarely('5', '', '5.50', 'many'),
        rarely('2024-03-04', '', '04/03/2024'),
        rarely('a, b', '', 'a'),
        pick('Nan', ''),
      ),
      isShifted: rarely(false, false, true),
    }),
    { minLength: 1, maxLength: 3, size: 'xsmall' },
  ),
  hasOneRow: rarely(true, false),
});

function scenario(seed) {
  const usual = Array.from({ length: SETTLED }, (_, index) => index + 1);
  const [friends, rows] = [usual.map(usualFriend), usual.map(usualRow)];
  for (const { friend, rows: own, hasOneRow } of fc.sample(oddity, { seed, numRuns: FRIENDS - SETTLED })) {
    const n = friends.length + 1;
    const spellings = {
      plain: phone(n),
      '+66': `+66${phone(n).slice(1)}`,
      dashes: phone(n).replace(/^.../, '$&-'),
      shared: phone(n - 1),
    };
    friends.push({
      mobile_no: spellings[friend.spelling],
      email: email(n),
      firstname: friend.firstname,
      custom_attribute: friend.container === 'object' ? friend.attributes : friend.container,
    });
    const keys = {
      own: phone(n),
      'with next': `${phone(n)} / ${phone(n + 1)}`,
      'with unknown': `${phone(90_000 + n)} / ${phone(n)}`,
      unknown: phone(90_000 + n),
      none: '',
    };
    for (const { key, cells, isShifted } of hasOneRow ? own.slice(0, 1) : own)
      rows.push([keys[key], email(n), ...cells, ...(isShifted ? ['one too many'] : [])]);
  }
  return { friends, rows };
}

/** Checks and imports the rows after a job that gave everyone a city, and then undoes that job. */
async function outcomeOf({ friends, rows, key, map = MAP }, note) {
  const account = await createAccount(site, { friends });
  const earlier = await createJob(site, account, {
    file: tierFile(FRIENDS, () => 'Nan'),
    map: { Tier: 'custom.city' },
  });
  await (await site.client.startImport(earlier)).wait();
  const file = stringify([['Note', ...HEADER], ...rows.map((row) => [note, ...row])]);
  const id = await createJob(site, account, { file, key, map });
  await (await site.client.startDryRun(id)).wait();
  await (await site.client.startImport(id)).wait();

  const { stats, validation } = await jobRow(site, id);
  const { error_log_path: logPath, ...counts } = stats;
  const [{ chunks }] = await site.sql(
    `select count(*)::integer as chunks from friendmap.change_set
     where run_id = (select max(id) from friendmap.run where account_id = $1)`,
    [account.id],
  );
  const { willUpdate, unchanged, merged, noMatch, errors, keys } = validation;
  const outcome = {
    counts,
    checked: { willUpdate, unchanged, merged, noMatch, errors, keys },
    log: (await errorLog(site, logPath)).map((line) => `${line.import_row} ${line.import_reason}`),
    friends: await valuesOfFriends(site, account),
    // What the later job found in place and confirmed is kept.
    undone: (await (await site.client.startUndo(earlier)).wait()).counts,
    friendsAfterUndo: await valuesOfFriends(site, account),
  };
  return { outcome, skipsChunks: chunks < SETTLED / CHUNK_SIZE };
}

const inMode = (mode) =>
  Object.fromEntries(Object.entries(MAP).map(([column, target]) => [column, { target, mode }]));
const withLast = (column, text) => (rows) => [...rows, usualRow(90_000).with(HEADER.indexOf(column), text)];

test.concurrent.each([
  ['by default', { skips: true }],
  ['where blanks clear', { skips: true, map: { ...inMode('replace'), City: 'custom.city' } }],
  ['where only blanks are filled', { skips: true, map: { ...inMode('fill'), Tags: 'custom.tags' } }],
  // Each of these makes the first rows mean something else than they seemed to.
  ['where the last row shows a plus', { edit: withLast('Total', '+5') }],
  [
    'where the last row shows another date order',
    {
      edit: (rows) =>
        withLast(
          'Joined',
          '12/31/2024',
        )(rows.map((row, at) => row.with(5, at ? '04/03/2024' : '31/12/2024'))),
    },
  ],
  [
    'with two keys',
    {
      skips: false,
      key: [
        ['Phone', 'mobile_no'],
        ['Email', 'email'],
      ],
    },
  ],
])('a large file that is mostly unchanged lands as a small one does, %s', async (name, options) => {
  const { friends, rows } = scenario(name.length);
  const job = { ...options, friends, rows: options.edit?.(rows) ?? rows };
  const [small, large] = await Promise.all([outcomeOf(job, ''), outcomeOf(job, WIDE)]);

  expect(large.outcome).toEqual(small.outcome);
  if ('skips' in options) expect([small.skipsChunks, large.skipsChunks]).toEqual([false, options.skips]);
  expect(large.outcome.counts.processed).toBe(job.rows.length);
  expect(large.outcome.counts.errors).toBeGreaterThan(0);
});

test('a large file that breaks near its end fails whole, and writes nothing', async () => {
  const { friends, rows } = scenario(1);
  const account = await createAccount(site, { friends });
  const before = await valuesOfFriends(site, account);
  const file = `${stringify([['Note', ...HEADER], ...rows.map((row) => [WIDE, ...row])])}"never closed`;
  const id = await createJob(site, account, { file, map: { Name: 'lastname' } });
  await (await site.client.startImport(id)).wait();
  expect(await jobRow(site, id)).toMatchObject({
    status: 'failed',
    stats: { error: { code: 'malformed_file' } },
  });
  expect(await valuesOfFriends(site, account)).toEqual(before);
});
