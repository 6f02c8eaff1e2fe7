// A large file is staged another way than a small one, and must come to the same. A wide column makes it large.
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { unpackConfirmations } from '../../db/changes/change-sets.js';
import {
  createAccount,
  createJob,
  errorLog,
  jobRow,
  phone,
  useSite,
  valuesOfFriends,
} from '../support/cms.js';

const CHUNK_SIZE = 100;
const site = useSite(['worker'], { CHUNK_SIZE: String(CHUNK_SIZE) });

const WIDE = 'x'.repeat(6000);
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
const SETTLED = 900;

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
  custom_attribute: { tier: 'Gold', total: 5, joined: '2024-03-04', tags: ['a', 'b'], city: 'Nan' },
});

const rowWith = (n, changes) =>
  usualRow(n)
    .map((cell, index) => changes[HEADER[index]] ?? cell)
    .concat(changes.surplus ?? []);
const BLANKS = { Tier: '', Total: '', Joined: '', Tags: '', City: '' };
// Among these are the signs of LIKE and of a packed record.
const TEXTS = ['', '-', '%', '_old', 'G%', 'G\\old', 'G\\%', 'gold', 'null', '7', '\x1d', '\x1f'];

/** Each gives friend n's differences from the usual friend, and then those of each row from the usual row. */
const ODDITIES = [
  ...TEXTS.flatMap((text) => [
    () => [{ firstname: 'Gold' }, { Name: text }],
    () => [{ firstname: text }, { Name: text }],
    () => [{ firstname: null }, { Name: text }],
    () => [{}, { Tier: text }],
    () => [{ tier: text }, { Tier: text }],
    () => [{ tier: text }, { Tier: '' }],
  ]),
  ...[undefined, null, 7, ['Gold']].map((tier) => () => [{ tier }, { Tier: tier === 7 ? '7' : 'Gold' }]),
  ...['5', 5.5, 50].map((total) => () => [{ total }, { Total: '5.50' }]),
  ...[['b', 'a'], ['a'], [], 'a, b'].map((tags) => () => [{ tags }, {}]),
  ...[null, [1], 'text'].flatMap((custom_attribute) => [
    () => [{ custom_attribute }, {}],
    () => [{ custom_attribute }, BLANKS],
  ]),
  // The name would pass for a name and a tier, and the blank cell for all that follows.
  () => [{ firstname: 'Nok\x1f"Silver"' }, { ...BLANKS, Name: 'Nok', Tier: 'Silver' }],
  () => [{}, { Total: 'many' }],
  () => [{}, { surplus: 'one too many' }],
  () => [{}, { Phone: '' }],
  (n) => [{}, { Phone: phone(90_000 + n) }],
  (n) => [{ mobile_no: `+66${phone(n).slice(1)}` }, {}],
  (n) => [{ mobile_no: phone(n).replace(/^.../, '$&-') }, {}],
  (n) => [{ mobile_no: phone(n - 1) }],
  // Another row of the same friend, before or after one that changes nothing.
  ...[
    () => ({}),
    () => ({ Tier: 'Silver' }),
    () => ({ Total: 'many' }),
    (n) => ({ Phone: `${phone(90_000 + n)} / ${phone(n)}`, Tier: 'Silver' }),
    (n) => ({ Phone: `${phone(n)} / ${phone(n - 1)}` }),
  ].flatMap((other) => [(n) => [{}, {}, other(n)], (n) => [{}, other(n), {}]]),
];

/** Each odd friend follows a usual one. */
function scenario() {
  const [friends, rows] = [[], []];
  function add(oddity) {
    const n = friends.length + 1;
    const [{ mobile_no, firstname, custom_attribute, ...attributes }, ...own] = oddity(n);
    const usual = usualFriend(n);
    friends.push({
      ...usual,
      custom_attribute: { ...usual.custom_attribute, ...attributes },
      ...JSON.parse(JSON.stringify({ mobile_no, firstname, custom_attribute })),
    });
    rows.push(...own.map((changes) => rowWith(n, changes)));
  }
  const usual = () => [{}, {}];
  while (friends.length < SETTLED) add(usual);
  for (const oddity of ODDITIES) [usual, oddity].forEach(add);
  return { friends, rows };
}

/** Checks, imports and undoes the rows. */
async function outcomeOf({ friends, rows, key, map = MAP }, note) {
  const account = await createAccount(site, { friends });
  const before = await valuesOfFriends(site, account);
  const file = stringify([['Note', ...HEADER], ...rows.map((row) => [note, ...row])]);
  const id = await createJob(site, account, { file, key, map });
  await (await site.client.startDryRun(id)).wait();
  await (await site.client.startImport(id)).wait();

  const { stats, validation } = await jobRow(site, id);
  const { error_log_path: logPath, ...counts } = stats;
  const { willUpdate, unchanged, merged, noMatch, errors, keys } = validation;
  const sets = await site.sql(
    'select confirmed from friendmap.change_set join friendmap.run on id = run_id where job_id = $1',
    [id],
  );
  const confirmed = new Map(sets.flatMap((set) => [...unpackConfirmations(set.confirmed)]));
  const matched = await site.sql(
    'select unnest(friends)::integer as id from friendmap.matched join friendmap.run on id = run_id where job_id = $1 order by 1',
    [id],
  );
  const outcome = {
    matched: matched.map((friend) => account.friendIds.indexOf(friend.id)),
    counts,
    checked: { willUpdate, unchanged, merged, noMatch, errors, keys },
    log: (await errorLog(site, logPath)).map((line) => `${line.import_row} ${line.import_reason}`),
    friends: await valuesOfFriends(site, account),
    confirmed: account.friendIds.map((friend) => confirmed.get(String(friend))),
  };
  await (await site.client.startUndo(id)).wait();
  expect(await valuesOfFriends(site, account)).toEqual(before);
  return { outcome, skipsChunks: sets.length < SETTLED / CHUNK_SIZE };
}

const inMode = (mode) =>
  Object.fromEntries(Object.entries(MAP).map(([column, target]) => [column, { target, mode }]));
const withLast = (changes) => (rows) => [...rows, rowWith(90_000, changes)];

test.concurrent.each([
  ['by default', { skips: true }],
  ['where blanks clear', { skips: true, map: { ...inMode('replace'), City: 'custom.city' } }],
  ['where only blanks are filled', { skips: true, map: { ...inMode('fill'), Tags: 'custom.tags' } }],
  // Each of these makes the first rows mean something else than they seemed to.
  ['where the last row shows a plus', { edit: withLast({ Total: '+5' }) }],
  [
    'where the last row shows another date order',
    {
      edit: (rows) =>
        withLast({ Joined: '12/31/2024' })(
          rows.map((row, at) => row.with(5, at ? '04/03/2024' : '31/12/2024')),
        ),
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
])('a large file that is mostly unchanged lands as a small one does, %s', async (_, options) => {
  const { friends, rows } = scenario();
  const job = { ...options, friends, rows: options.edit?.(rows) ?? rows };
  const [small, large] = await Promise.all([outcomeOf(job, ''), outcomeOf(job, WIDE)]);

  expect(large.outcome).toEqual(small.outcome);
  if ('skips' in options) expect([small.skipsChunks, large.skipsChunks]).toEqual([false, options.skips]);
  expect(large.outcome.counts.processed).toBe(job.rows.length);
  expect(large.outcome.counts.errors).toBeGreaterThan(0);
});

test('a large file that breaks near its end fails whole, and writes nothing', async () => {
  const { friends, rows } = scenario();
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
