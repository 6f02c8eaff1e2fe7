// Rows that match nobody wait for their friend, and go in by the law of late rows.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { purgeExpired } from '../../../activities/upkeep/purge-expired.js';
import { openExport } from '../../../features/export/operations/export.js';
import { historyOf } from '../../../features/people/operations/history.js';
import { stopWaiting } from '../../../features/waiting/operations.js';
import { requireJob } from '../../../operations/jobs.js';
import { ANN, csv, STRANGER, useShops } from '../../support/shop.js';

const openShop = useShops();
const WAIT = { waitForFriends: true };
const OTHER = '0801020305';
const POINTS = { Total: { target: 'total', mode: 'add' } };
const ORDERS = { Total: { target: 'total', mode: 'add', per: 'Order' } };
const PAID = { ...WAIT, where: [{ csvColumn: 'Status', in: ['paid'] }] };
const BOTH_KEYS = [
  ['Phone', 'mobile_no'],
  ['Email', 'email'],
];
const orders = (...rows) => csv('Order,Status,Phone,Total', ...rows);
const keptRows = async ({ site, account }) =>
  (await site.sql('select cells from friendmap.waiting_row where account_id = $1', [account.id])).map(
    ({ cells }) => cells,
  );
const setKey = ({ site }, id, column, value) =>
  site.sql(`update line_user set ${column} = $2 where id = $1`, [id, value]);

test('late rows belong to their job, fill only what the friend lacks, and are undone with it', async () => {
  const shop = await openShop();
  const file = csv(
    'Phone,Tier,City,Total',
    `${ANN},Gold,Nan,1`,
    `+66 80 102 0304,Gold,Tak,5`,
    `${OTHER},Tin,,x`,
    'none,,,',
  );
  const map = { Tier: 'tier', City: 'city', ...POINTS };
  expect((await shop.check(file, map, WAIT)).stats.late).toEqual({ updated: 0, waiting: 2 });
  expect(await keptRows(shop)).toEqual([]);
  const job = await shop.import(file, map, WAIT);
  expect([job.stats.late, await shop.catchUp()]).toEqual([{ updated: 0, waiting: 2 }, 0]);

  const friend = await shop.join(STRANGER, { mobile_no: '080-102-0304', city: 'Loei', total: 10 });
  await shop.join(OTHER);
  expect([await shop.catchUp(), await shop.catchUp()]).toEqual([1, 0]);
  expect(await shop.friend(STRANGER)).toEqual({ tier: 'Gold', city: 'Loei', total: 15 });
  expect([await shop.friend(OTHER), await keptRows(shop)]).toEqual([{}, []]);
  const { status, stats } = await requireJob(shop.services.db, job.id);
  expect([status, stats]).toEqual([job.status, { ...job.stats, late: { updated: 1, waiting: 0 } }]);
  const { file: ids } = await openExport(shop.services, shop.account.id, { jobId: job.id, format: 'ids' });
  expect((await ids.toArray()).join('').trim().split('\n')).toHaveLength(3);
  expect((await historyOf(shop.services, shop.account.id, { friend })).items).toMatchObject([
    { job: job.id, kind: 'import', late: true, to: 'Gold' },
    { job: job.id, from: 10, to: 15 },
  ]);

  await shop.import(job.log, map);
  expect((await shop.friend(STRANGER)).total).toBe(15);
  await shop.undo(job);
  expect([await shop.friend(ANN), (await shop.friend(STRANGER)).total]).toEqual([{}, 10]);
});

test('without the option nothing waits, and neither do the rows of a stopped import', async () => {
  const shop = await openShop();
  const file = csv('Phone,Tier', `${STRANGER},Gold`);
  expect((await shop.import(file, { Tier: 'tier' })).stats.late).toBeUndefined();
  const stopped = await shop.import(file, { Tier: 'tier' }, { ...WAIT, stopAfter: 0 });
  await shop.join(STRANGER);
  expect([stopped.stats.late, await shop.catchUp()]).toEqual([{ updated: 0, waiting: 0 }, 0]);
});

test('overlapping orders count once, a refund takes back a waiting order, and an import first catches up', async () => {
  const shop = await openShop();
  await shop.import(
    orders(`1,paid,${STRANGER},100`, `1,paid,${STRANGER},100`, `2,paid,${STRANGER},20`),
    ORDERS,
    PAID,
  );
  await shop.import(
    orders(`2,refunded,${STRANGER},20`, `1,paid,${STRANGER},100`, `3,paid,${STRANGER},3`),
    ORDERS,
    PAID,
  );
  await shop.join(STRANGER);
  await shop.import(orders(`3,paid,${STRANGER},4`), ORDERS, { where: PAID.where });
  expect([await shop.friend(STRANGER), await shop.catchUp()]).toEqual([{ total: 104 }, 0]);
});

test("a stranger's repeated order number, or a file that is sent again, is refused though nobody matches", async () => {
  const shop = await openShop();
  expect(
    (await shop.import(csv('Order,Phone,Total', `7,${STRANGER},5`, `7,${STRANGER},5`), POINTS, WAIT)).error,
  ).toBe('unclear_orders');
  const rows = [`${STRANGER},5`, `${OTHER},7`];
  const first = await shop.import(csv('Phone,Total', ...rows), POINTS, WAIT);
  for (const file of [csv('Phone,Total', ...rows), csv('Phone,Total', ...rows.toReversed())])
    expect((await shop.import(file, POINTS, WAIT)).error).toBe('already_imported');
  await shop.import(csv('Phone,Total', ...rows, `${OTHER},0`), POINTS, { ...WAIT, corrects: first.id });
  await shop.join(STRANGER);
  await shop.catchUp();
  expect(await shop.friend(STRANGER)).toEqual({ total: 5 });
});

test('a row that has become ambiguous goes on waiting, and so do the rows that a total needs beside it', async () => {
  const shop = await openShop();
  const file = csv('Phone,Email,Total', `${STRANGER},,5`, ',s@example.com,7');
  const job = await shop.import(
    file,
    { Total: { target: 'total', combine: 'sum' } },
    { ...WAIT, key: BOTH_KEYS },
  );
  const friend = await shop.join(STRANGER, { email: 's@example.com' });
  const twin = await shop.join('twin', { mobile_no: '+66801020304' });
  expect([await shop.catchUp(friend), await shop.catchUp(), await shop.catchUp()]).toEqual([0, 0, 0]);
  await setKey(shop, twin, 'mobile_no', OTHER);
  expect([await shop.catchUp(), await shop.late(job)]).toEqual([2, { updated: 2, waiting: 0 }]);
  expect((await shop.friend(STRANGER)).total).toBe(12);
});

test('a later file by another key has the last word', async () => {
  const shop = await openShop();
  const friend = await shop.join('late', { mobile_no: null, email: 's@example.com' });
  const map = [
    { csvColumn: 'Tier', target: 'custom.tier' },
    { csvColumn: 'Total', target: 'custom.total', mode: 'add', per: 'Order' },
    { target: 'custom.tags', value: ['vip', 'news', 'old'] },
  ];
  await shop.import(
    csv('Order,Phone,Tier,Total', `1,${STRANGER},Gold,100`, `2,${STRANGER},Gold,20`),
    map,
    WAIT,
  );
  const cleared = [
    { ...map[0], mode: 'replace' },
    map[1],
    { target: 'custom.tags', value: ['news'], mode: 'remove' },
  ];
  await shop.import(csv('Order,Email,Tier,Total', '1,s@example.com,,90'), cleared, { key: BOTH_KEYS[1] });
  await shop.import(csv('Phone', ANN), [{ target: 'custom.tags', value: ['vip'], exclusive: true }]);
  await setKey(shop, friend, 'mobile_no', STRANGER);
  await shop.catchUp(friend);
  expect(await shop.friend('late')).toEqual({ email: 's@example.com', total: 110, tags: ['old'] });
});

test('a friend whose rows of one file come at two moments gets both, and undo takes both', async () => {
  const shop = await openShop();
  const job = await shop.import(csv('Phone,Email,Total', `${STRANGER},,5`, ',s@example.com,7'), POINTS, {
    ...WAIT,
    key: BOTH_KEYS,
  });
  const friend = await shop.join(STRANGER);
  await shop.catchUp(friend);
  await setKey(shop, friend, 'email', 's@example.com');
  await shop.catchUp(friend);
  expect((await shop.friend(STRANGER)).total).toBe(12);
  await shop.undo(job);
  expect(await shop.friend(STRANGER)).toEqual({ email: 's@example.com' });
});

test('nightly files share their rows, which go when the last wait is undone, stopped or over', async () => {
  const shop = await openShop();
  const { db } = shop.services;
  const night = (n) =>
    shop.import(
      csv('Phone,Tier,Exported', `${STRANGER},Gold,${n}`, `${OTHER},Tier ${n},${n}`),
      { Tier: 'tier' },
      WAIT,
    );
  const jobs = [await night(1), await night(2), await night(3)];
  expect(await keptRows(shop)).toHaveLength(4);

  await shop.undo(jobs[2]);
  await stopWaiting(db, await requireJob(db, jobs[0].id));
  expect((await keptRows(shop)).join()).toMatch(/^(?!.*Tier [13]).*Gold/);
  await shop.join(OTHER);
  await shop.catchUp();
  expect(await shop.friend(OTHER)).toEqual({ tier: 'Tier 2' });
  expect(await Promise.all(jobs.map(shop.late))).toEqual([0, 1, 0].map((n) => ({ updated: n, waiting: n })));

  await shop.site.sql(
    `update friendmap.run set finished_at = now() - interval '31 days' where account_id = $1`,
    [shop.account.id],
  );
  await shop.join(STRANGER);
  expect(await shop.catchUp()).toBe(0);
  await purgeExpired(shop.services);
  expect([await keptRows(shop), await shop.late(jobs[1])]).toEqual([[], { updated: 1, waiting: 0 }]);
  const orphans =
    'select from friendmap.waiting_key where row_id not in (select id from friendmap.waiting_row)';
  expect(await shop.site.sql(orphans)).toEqual([]);
});

test("a forgetting ends one person's wait, in one account", async () => {
  const [shop, other] = [await openShop(), await openShop()];
  const file = csv('Phone,Tier,City', `${STRANGER},Gold,`, `${OTHER},Tin,ask ${STRANGER}`);
  const map = { Tier: 'tier', City: 'city' };
  const job = await shop.import(file, map, WAIT);
  await other.import(file, map, WAIT);
  const { removed } = await shop.forget({ keys: [{ field: 'mobile_no', value: STRANGER }] });
  expect([removed.waitingRows, await shop.late(job)]).toEqual([1, { updated: 0, waiting: 1 }]);
  expect((await keptRows(shop)).join()).not.toContain(STRANGER);
  expect((await shop.import(csv('Phone,Tier,City', `${STRANGER},Gold,`), map, WAIT)).stats.late.waiting).toBe(
    0,
  );

  for (const phone of [STRANGER, OTHER]) await shop.join(phone);
  expect([await shop.catchUp(), await other.catchUp()]).toEqual([1, 0]);
  expect([await shop.friend(STRANGER), await shop.friend(OTHER)]).toEqual([{}, { tier: 'Tin' }]);
});

const PEOPLE = ['0871110001', '0871110002', '0871110003'];
const person = fc.constantFrom(...PEOPLE);
const rowsOf = (row) => fc.array(fc.tuple(person, ...row), { minLength: 1, maxLength: 5 });
const oncePerPerson = (row) =>
  fc.uniqueArray(fc.tuple(person, ...row), { minLength: 1, selector: ([who]) => who });
const FILES = [
  [oncePerPerson([fc.constantFrom('Gold', 'Tin', '')]), 'Tier', { Tier: 'tier' }],
  [oncePerPerson([fc.constantFrom('Gold', '')]), 'Tier', { Tier: { target: 'tier', mode: 'replace' } }],
  [rowsOf([fc.constantFrom('Nan', 'Tak')]), 'City', { City: { target: 'city', combine: 'last' } }],
  [
    rowsOf([fc.constantFrom(1, 2, 5, 'x')]),
    'Points',
    { Points: { target: 'orders', mode: 'add' } },
    { again: true },
  ],
  [rowsOf([fc.constantFrom('a', 'b')]), 'Tags', { Tags: 'tags' }],
  [rowsOf([fc.constantFrom('a', 'b')]), 'Tags', { Tags: { target: 'tags', mode: 'remove' } }],
  [
    rowsOf([fc.nat(2), fc.constantFrom('paid', 'paid', 'refunded'), fc.constantFrom(10, 10, 30)]),
    'Order,Status,Total',
    ORDERS,
    PAID,
  ],
  [
    rowsOf([fc.constantFrom('2026-01-05', '2026-02-05')]),
    'Joined',
    { Joined: { target: 'joined', combine: 'max' } },
  ],
];
const event = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.oneof(
      ...FILES.map(([rows, header, map, options]) =>
        rows.map((own) => ({ file: csv(`Phone,${header}`, ...own), map, options })),
      ),
    ),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      joins: person,
      hasTier: fc.boolean(),
      next: fc.constantFrom('own', 'all', 'nothing'),
    }),
  },
  { weight: 1, arbitrary: fc.record({ undoes: fc.nat(9) }) },
);

test('people who join at random moments end as if they had been friends all along', async () => {
  async function holds(events) {
    const [late, early] = [
      await openShop(),
      await openShop(Object.fromEntries(PEOPLE.map((phone) => [phone, {}]))),
    ];
    const [jobs, joined, filesSince] = [[], new Map(), new Set()];
    const everyone = PEOPLE.map((joins) => ({ joins, next: 'nothing' }));
    for (const { file, map, options, joins, hasTier, next, undoes } of [...events, ...everyone]) {
      if (file) {
        jobs.push(
          await Promise.all([
            late.import(file, map, { ...options, ...WAIT }),
            early.import(file, map, { ...options, waitForFriends: false }),
          ]),
        );
        for (const phone of joined.keys()) if (map.Tier) filesSince.add(phone);
      } else if (joins && !joined.has(joins)) {
        joined.set(joins, hasTier);
        const id = await late.join(joins, hasTier ? { tier: 'Own' } : {});
        if (next !== 'nothing') await late.catchUp(next === 'own' ? id : undefined);
      } else if (undoes !== undefined && jobs.length > 0) {
        // The newest, so that the shop which had the friends all along ends as if that file had never come.
        const [ours, theirs] = jobs.pop();
        await Promise.all([late.undo(ours), early.undo(theirs)]);
      }
    }
    await late.catchUp();

    for (const phone of PEOPLE) {
      const [ours, theirs] = [await late.friend(phone), await early.friend(phone)];
      for (const friend of [ours, theirs]) friend.tags?.sort();
      // A tier of their own gives way only to a file that came after they did.
      if (joined.get(phone)) theirs.tier = filesSince.has(phone) ? ours.tier : 'Own';
      expect(ours).toEqual(theirs);
    }
    for (const [ours] of jobs) await late.undo(ours);
    for (const phone of PEOPLE)
      expect(await late.friend(phone)).toEqual(joined.get(phone) ? { tier: 'Own' } : {});
  }
  await fc.assert(fc.asyncProperty(fc.array(event, { minLength: 4, maxLength: 10, size: 'max' }), holds), {
    numRuns: Number(process.env.PROPERTY_RUNS ?? 12),
    seed: Number(process.env.PROPERTY_SEED ?? 26),
    endOnFailure: true,
  });
}, 900_000);
