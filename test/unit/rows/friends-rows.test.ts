import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inline, row, workbookOf } from '../files/support.js';
import { ANN, BEE, csv, Shop, STRANGER } from './support.js';

/** What Ann holds after one row for each of the cells, or the rows' reasons. */
async function annAfter(mapping, cells, { stored, ...options } = {}) {
  const shop = new Shop({ [ANN]: stored === undefined ? {} : { [mapping.target]: stored } });
  const file = csv('Phone,A,B', ...cells.map((cell) => `${ANN},"${cell}",x`));
  const { reasons } = await shop.import(file, { A: mapping }, options);
  return Object.keys(reasons).length > 0 ? Object.values(reasons) : shop.friends[ANN][mapping.target];
}

const CONFLICT = 'conflicting_rows';

test.each([
  [{ target: 'tier' }, ['Gold', '', 'Gold'], '"Gold"'],
  [{ target: 'tier' }, ['Gold', '', 'gold'], [CONFLICT, CONFLICT, CONFLICT]],
  [{ target: 'tier', mode: 'fill' }, ['a', 'b'], [CONFLICT, CONFLICT]],
  [{ target: 'tier', mode: 'replace' }, ['', 'Gold', ''], '"Gold"'],
  [{ target: 'email' }, ['Ann@example.com', 'ann@example.com'], 'Ann@example.com'],
  [{ target: 'tier', combine: 'first' }, ['', 'a', 'b', ''], '"a"'],
  [{ target: 'tier', combine: 'last', mode: 'replace' }, ['', 'a', 'b', ''], '"b"'],
  [{ target: 'total', combine: 'min' }, ['10', '9', '100'], '9'],
  [{ target: 'total', combine: 'max' }, ['-10', '-9', ''], '-9'],
  [{ target: 'total', combine: 'sum' }, ['0.1', '0.2', '999999999999999'], '999999999999999.3'],
  [{ target: 'total', combine: 'count' }, ['x', '', 'x'], '2'],
  [{ target: 'joined', combine: 'min' }, ['25/03/2567', '2023-12-31'], '"2023-12-31"'],
  [{ target: 'tags' }, ['b, a', '', 'c, b'], '["b","a","c"]'],
  [{ target: 'total', combine: 'sum' }, ['1', 'x'], ['other_row_skipped', 'invalid_number']],
])('%j makes of %j: %j', async (mapping, cells, result) => {
  expect(await annAfter(mapping, cells)).toEqual(result);
});

test('blanks clear in replace mode only when no row has a value', async () => {
  expect(await annAfter({ target: 'tier', mode: 'replace' }, ['', ''], { stored: '"Old"' })).toBeUndefined();
});

test('what is combined is then added', async () => {
  expect(await annAfter({ target: 'total', combine: 'max', mode: 'add' }, ['3', '7'], { stored: '10' })).toBe(
    '17',
  );
});

test('a stored list holds back the row that would overwrite it, and so the others', async () => {
  expect(await annAfter({ target: 'tier' }, ['', 'Gold'], { stored: '["a"]' })).toEqual([
    'other_row_skipped',
    'type_conflict',
  ]);
});

test('merged rows give what applying them one by one in file order gives', async () => {
  const scenario = fc.tuple(
    fc.constantFrom('set', 'fill', 'replace'),
    fc.constantFrom(undefined, '""', '"a"'),
    fc.array(fc.constantFrom('a', 'b', 'c', ''), { minLength: 1, maxLength: 5 }),
  );
  const check = async ([mode, first, cells]) => {
    let stored = first;
    for (const cell of cells) stored = await annAfter({ target: 'tier', mode }, [cell], { stored });
    expect(await annAfter({ target: 'tier', mode }, cells, { stored: first, duplicates: 'merge' })).toBe(
      stored,
    );
  };
  await fc.assert(fc.asyncProperty(scenario, check), { seed: 1, numRuns: 150 });
});

test('neither the friends nor the log depend on the order in which staging hands the rows over', async () => {
  const cells = fc.tuple(
    fc.constantFrom(ANN, ANN, BEE),
    fc.constantFrom('', 'a', 'a', 'b', 'c'),
    fc.constantFrom('', '1', '2', '2', 'x'),
    fc.constantFrom('', 'p', 'q;p'),
  );
  const scenario = fc.record({
    rows: fc.array(fc.tuple(cells, fc.nat()), { minLength: 1, maxLength: 7 }),
    combine: fc.constantFrom(undefined, 'first', 'last', 'min', 'max', 'sum', 'count'),
    onInvalid: fc.constantFrom(undefined, 'skip_cell'),
    duplicates: fc.constantFrom('agree', 'merge', 'reject'),
  });
  const check = async ({ rows, duplicates, ...total }) => {
    const file = csv('Phone,Tier,Total,Tags', ...rows.map(([cells]) => cells.join()));
    const run = async (order) => {
      const shop = new Shop();
      const map = { Tier: 'tier', Total: { target: 'total', ...total }, Tags: 'tags' };
      return [await shop.import(file, map, { duplicates, order }), shop.friends];
    };
    expect(
      await run((given) => given.toSorted((a, b) => rows[a.number - 2][1] - rows[b.number - 2][1])),
    ).toEqual(await run());
  };
  await fc.assert(fc.asyncProperty(scenario, check), { seed: 3, numRuns: 300 });
});

test('a bad cell withholds its target for the friend, and the log has every row whose cell it was', async () => {
  const shop = new Shop();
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
  expect(shop.friends[ANN]).toEqual({ tier: '"Gold"' });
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
    const shop = new Shop();
    await shop.import(file, { Paid: { target: 'total', ...option } });
    expect(shop.friends).toEqual({ [ANN]: { total: '105' }, [BEE]: { total: '100' } });
  }
});
