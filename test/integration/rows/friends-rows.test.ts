import fc from 'fast-check';
import { expect, test } from 'vitest';
import { friendsOf, phone } from '../../support/cms.js';
import { ANN, BEE, csv, STRANGER, useShops } from '../../support/shop.js';
import { inline, row, workbookOf } from '../../unit/files/support.js';

const openShop = useShops();

/** What Ann holds after one row for each of the cells, or the rows' reasons. */
async function annAfter(mapping, cells, { stored, ...options } = {}) {
  const shop = await openShop({ [ANN]: stored === undefined ? {} : { [mapping.target]: stored } });
  const file = csv('Phone,A,B', ...cells.map((cell) => `${ANN},"${cell}",x`));
  const { reasons } = await shop.import(file, { A: mapping }, options);
  return Object.keys(reasons).length > 0
    ? Object.values(reasons)
    : (await shop.friends())[ANN][mapping.target];
}

const CONFLICT = 'conflicting_rows';

test.each([
  [{ target: 'tier' }, ['Gold', '', 'Gold'], 'Gold'],
  [{ target: 'tier' }, ['Gold', '', 'gold'], [CONFLICT, CONFLICT, CONFLICT]],
  [{ target: 'tier', mode: 'fill' }, ['a', 'b'], [CONFLICT, CONFLICT]],
  [{ target: 'tier', mode: 'replace' }, ['', 'Gold', ''], 'Gold'],
  [{ target: 'email' }, ['Ann@example.com', 'ann@example.com'], 'Ann@example.com'],
  [{ target: 'tier', combine: 'first' }, ['', 'a', 'b', ''], 'a'],
  [{ target: 'tier', combine: 'last', mode: 'replace' }, ['', 'a', 'b', ''], undefined],
  [{ target: 'tier', combine: 'last' }, ['', 'a', 'b', ''], 'b'],
  [{ target: 'total', combine: 'min' }, ['10', '9', '100'], 9],
  [{ target: 'total', combine: 'max' }, ['-10', '-9', ''], -9],
  [{ target: 'total', combine: 'sum' }, ['0.1', '0.2'], 0.3],
  [{ target: 'total', combine: 'count' }, ['x', '', 'x'], 2],
  [{ target: 'joined', combine: 'min' }, ['25/03/2567', '2023-12-31'], '2023-12-31'],
  [{ target: 'tags' }, ['b, a', '', 'c, b'], ['b', 'a', 'c']],
  [{ target: 'total', combine: 'sum' }, ['1', 'x'], ['other_row_skipped', 'invalid_number']],
])('%j makes of %j: %j', async (mapping, cells, result) => {
  expect(await annAfter(mapping, cells)).toEqual(result);
});

test('blanks clear in replace mode only when no row has a value', async () => {
  expect(await annAfter({ target: 'tier', mode: 'replace' }, ['', ''], { stored: 'Old' })).toBeUndefined();
});

test('what is combined is then added', async () => {
  expect(await annAfter({ target: 'total', combine: 'max', mode: 'add' }, ['3', '7'], { stored: 10 })).toBe(
    17,
  );
});

test('a stored list holds back the row that would overwrite it, and so the others', async () => {
  expect(await annAfter({ target: 'tier' }, ['', 'Gold'], { stored: ['a'] })).toEqual([
    'other_row_skipped',
    'type_conflict',
  ]);
});

test('a sum keeps every digit', async () => {
  const shop = await openShop();
  await shop.import(csv('Phone,A', `${ANN},0.1`, `${ANN},0.2`, `${ANN},999999999999999`), {
    A: { target: 'total', combine: 'sum' },
  });
  expect((await friendsOf(shop.site, shop.account))[0].attributes).toBe('{"total": 999999999999999.3}');
});

test.each(['set', 'fill', 'replace'])(
  'in %s, merged rows give what importing them one by one gives',
  async (mode) => {
    const friend = fc.tuple(
      fc.constantFrom({}, { tier: '' }, { tier: 'a' }),
      fc.array(fc.constantFrom('a', 'b', 'c', ''), { minLength: 1, maxLength: 5 }),
    );
    const friends = fc.sample(friend, { seed: 1, numRuns: 100 });
    const open = () => openShop(Object.fromEntries(friends.map(([stored], at) => [phone(at + 1), stored])));
    const [atOnce, inTurn] = [await open(), await open()];
    const rounds = [0, 1, 2, 3, 4].map((round) =>
      friends.flatMap(([, cells], at) => (round < cells.length ? `${phone(at + 1)},${cells[round]}` : [])),
    );
    const map = { A: { target: 'tier', mode } };
    for (const rows of rounds) await inTurn.import(csv('Phone,A', ...rows), map);
    const { stats } = await atOnce.import(csv('Phone,A', ...rounds.flat()), map, { duplicates: 'merge' });
    expect(stats.merged).toBeGreaterThan(100);
    expect(await atOnce.friends()).toEqual(await inTurn.friends());
  },
);

test('a bad cell withholds its target for the friend, and the log has every row whose cell it was', async () => {
  const shop = await openShop();
  const file = csv(
    'Phone,Email,Tier',
    `${ANN},a@example.com,`,
    `${ANN},nope,Gold`,
    `${ANN},,Gold`,
    `${STRANGER},nope,Gold`,
  );
  const { reasons, stats } = await shop.import(file, {
    Email: { target: 'email', onInvalid: 'skip_cell' },
    Tier: 'tier',
  });
  expect((await shop.friends())[ANN]).toEqual({ tier: 'Gold' });
  expect(reasons).toEqual({ 2: 'other_row_skipped', 3: 'invalid_email', 5: 'no_match' });
  expect(stats).toMatchObject({
    processed: 4,
    updated: 1,
    merged: 2,
    noMatch: 1,
    errors: 0,
    skippedCells: 2,
  });
});

test('a merged cell counts once for each of its friends', async () => {
  const rows = [
    row('Phone', 'Paid'),
    `<row>${inline(ANN)}<c><v>100</v></c></row>`,
    row(ANN),
    row(BEE),
    row(ANN, '5'),
  ];
  const file = await workbookOf(rows.join(''), { merges: ['B2:B4'] });
  for (const option of [{ combine: 'sum' }, { mode: 'add' }]) {
    const shop = await openShop();
    await shop.import(file, { Paid: { target: 'total', ...option } });
    expect(await shop.friends()).toEqual({ [ANN]: { total: 105 }, [BEE]: { total: 100 } });
  }
});
