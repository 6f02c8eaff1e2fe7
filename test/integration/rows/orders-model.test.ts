// A shop's true history, cut into exports that overlap, come twice, are saved anew, cut short, stopped and undone.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { phone } from '../../support/cms.js';
import { useShops } from '../../support/shop.js';

const openShop = useShops({ CHUNK_SIZE: '12' });
const FRIENDS = Array.from({ length: 10 }, (_, at) => phone(at + 1));
const WEEKS = 6;
const where = [{ csvColumn: 'Status', in: ['completed'] }];

const week = fc.nat(WEEKS - 1);
const order = fc.record({
  friend: fc.constantFrom(...FRIENDS, phone(99)),
  placed: week,
  prices: fc.array(fc.constantFrom(50, 50, 100, 120.5), { minLength: 1, maxLength: 3 }),
  // From that week on, its first item is refunded, costs 10 more, or the whole order is refunded.
  change: fc.option(fc.record({ week, what: fc.constantFrom('item', 'price', 'order', 'order') }), {
    freq: 2,
  }),
});
const sending = fc.record({
  weeksBack: fc.nat(2),
  isWhole: fc.constantFrom(false, false, false, true),
  spelling: fc.record({
    delimiter: fc.constantFrom(',', ';'),
    prefix: fc.constantFrom('', '#', '00'),
    isReversed: fc.boolean(),
  }),
  mishap: fc.constantFrom('none', 'twice', 'cut', 'stopped', 'undone', 'undone', 'undo stopped'),
  pick: fc.nat(1000),
});
const scenario = fc.record({
  shape: fc.constantFrom('total on each row', 'total on the first row', 'price for each item'),
  orders: fc.array(order, { minLength: 40, maxLength: 40 }),
  sendings: fc.array(sending, { minLength: WEEKS, maxLength: WEEKS }),
  undoOrder: fc.array(fc.nat(), { minLength: 4 * WEEKS, maxLength: 4 * WEEKS }),
});

/** The order's items as they stand in that week. */
function itemsOf({ prices, placed, change }, now, shape) {
  const what = change && Math.max(change.week, placed) <= now ? change.what : undefined;
  return prices.map((price, at) => ({
    price: price + (what === 'price' && at === 0 ? 10 : 0),
    counts: what !== 'order' && !(what === 'item' && at === 0 && shape === 'price for each item'),
  }));
}

const sum = (items) => items.reduce((total, { price }) => total + price, 0);

function truthOf(orders, now, shape) {
  return FRIENDS.map((friend) => {
    const own = orders.filter((each) => each.friend === friend && each.placed <= now);
    const counted = own.map((each) => itemsOf(each, now, shape).filter(({ counts }) => counts));
    return { total: sum(counted.flat()), orders: counted.filter((items) => items.length > 0).length };
  });
}

/** Two friends may have orders with the same number, as two branches' customers do. */
function exportOf(orders, chosen, now, shape, { delimiter, prefix, isReversed }) {
  const rows = chosen.flatMap((each) => {
    const number = 1001 + orders.filter(({ friend }) => friend === each.friend).indexOf(each);
    const items = itemsOf(each, now, shape);
    return items.map(({ price, counts }, at) => {
      const total = shape === 'total on the first row' && at > 0 ? '' : sum(items);
      return [
        prefix + number,
        counts ? 'Completed' : 'refunded',
        each.friend,
        `Item ${at}`,
        shape === 'price for each item' ? price : total,
      ];
    });
  });
  return stringify(
    [['Order', 'Status', 'Phone', 'Item', 'Amount'], ...(isReversed ? rows.toReversed() : rows)],
    { delimiter },
  );
}

function mappingsOf(shape, mode) {
  const per = shape === 'price for each item' ? ['Order', 'Item'] : 'Order';
  return [
    { csvColumn: 'Amount', target: 'custom.total', combine: 'sum', mode, per },
    { csvColumn: 'Order', target: 'custom.orders', combine: 'count', mode, per: 'Order' },
  ];
}

test('every friend equals the truth after each week, and undoing all jobs in any order leaves nothing', async () => {
  const check = async ({ shape, orders, sendings, undoOrder }) => {
    const shop = await openShop(Object.fromEntries(FRIENDS.map((friend) => [friend, {}])));
    const first = await shop.friends();
    const jobs = [];
    for (const [now, { weeksBack, isWhole, spelling, mishap, pick }] of sendings.entries()) {
      const inWindow = (when) => when >= now - weeksBack && when <= now;
      const placed = orders.filter((each) => each.placed <= now);
      const chosen = isWhole
        ? placed
        : placed.filter((each) => inWindow(each.placed) || inWindow(each.change?.week));
      async function send(own, mode, { cut = false, ...options } = {}) {
        if (own.length === 0) return;
        const file = exportOf(orders, own, now, shape, spelling);
        const text = cut ? file.slice(0, file.indexOf('\n') + 30 + (pick % file.length)) : file;
        const job = await shop.import(text, mappingsOf(shape, mode), { where, ...options });
        expect(job.error).toBeUndefined();
        jobs.push({ ...job, own, mode });
      }

      const mode = isWhole ? 'set' : 'add';
      if (mishap === 'twice') await send(chosen, mode);
      if (mishap === 'cut') await send(chosen, mode, { cut: true });
      if (mishap === 'stopped') await send(chosen, mode, { stopAfter: 1 });
      await send(chosen, mode);
      if (mishap.startsWith('undo') && jobs.length > 0) {
        const undone = jobs[pick % jobs.length];
        if (mishap === 'undo stopped') await shop.undo(undone, { stopAfter: 1 });
        await shop.undo(undone);
        // What a job has taken away, an export of the same orders brings back.
        await send(undone.mode === 'set' ? placed : undone.own, 'add');
      }
      const stored = await shop.friends();
      const values = FRIENDS.map((friend) => ({ total: 0, orders: 0, ...stored[friend] }));
      expect(values).toEqual(truthOf(orders, now, shape));
    }

    for (const job of jobs.toSorted((a, b) => undoOrder[jobs.indexOf(a)] - undoOrder[jobs.indexOf(b)]))
      await shop.undo(job);
    expect(await shop.friends()).toEqual(first);
    expect(
      await shop.site.sql('select from friendmap.memory where friend_id = any($1)', [shop.account.friendIds]),
    ).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(scenario, check), {
    seed: Number(process.env.MODEL_SEED ?? 1),
    numRuns: Number(process.env.MODEL_RUNS ?? 8),
    endOnFailure: true,
  });
}, 900_000);

test('among jobs of every kind, undoing all in any order gives the first values', async () => {
  const row = fc.tuple(
    fc.constantFrom(1, 2, 3),
    fc.constantFrom('completed', 'completed', 'void'),
    fc.constantFrom(...FRIENDS),
    fc.constantFrom(0, 5, 5, 7, -2),
  );
  const job = fc.record({
    rows: fc.uniqueArray(row, {
      minLength: 12,
      maxLength: 20,
      selector: ([id, , friend]) => `${id} ${friend}`,
    }),
    mode: fc.constantFrom('add', 'add', 'set'),
    per: fc.constantFrom('Order', 'Order', 'Order', []),
    place: fc.nat(),
  });
  const check = async (given) => {
    const shop = await openShop(
      Object.fromEntries(FRIENDS.map((friend, at) => [friend, at % 2 ? { total: 1000 } : {}])),
    );
    const first = await shop.friends();
    const jobs = [];
    for (const { rows, place, ...mapping } of given) {
      const file = stringify([['Order', 'Status', 'Phone', 'Amount'], ...rows]);
      const done = await shop.import(
        file,
        { Amount: { target: 'total', combine: 'sum', ...mapping } },
        { where, again: true },
      );
      expect(done.status).toBe('success');
      jobs.push({ ...done, place });
    }
    for (const done of jobs.toSorted((a, b) => a.place - b.place)) await shop.undo(done);
    expect(await shop.friends()).toEqual(first);
    expect(
      await shop.site.sql('select from friendmap.memory where friend_id = any($1)', [shop.account.friendIds]),
    ).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.array(job, { minLength: 4, maxLength: 5 }), check), {
    seed: Number(process.env.MODEL_SEED ?? 1),
    numRuns: Number(process.env.MODEL_RUNS ?? 12),
    endOnFailure: true,
  });
}, 900_000);
