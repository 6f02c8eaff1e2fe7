// A large file's rows that change nothing are settled in SQL. That must give what the rules give, under every option.

import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fitsKind, mappingOptionRows } from '../../vocabulary/spec.js';
import { phone } from '../support/cms.js';
import { useShops } from '../support/shop.js';

const openShop = useShops({ CHUNK_SIZE: '5' });
const FRIENDS = 60;
/** A column that makes the file large. */
const WIDE = 'x'.repeat(110_000);

/** By attribute: its kind, and cells that suit it, the first being the usual one. */
const COLUMNS = {
  tier: ['text', ['Ann Lee', 'ann lee', 'Bo', 'G%', '_', '']],
  total: ['number', ['5', '5.0', '7', '0', '-5', 'many', '']],
  joined: ['date', ['2024-03-04', '13/03/2024', '03/04/67', '2020-01-01', '']],
  tags: ['list', ['a, b', 'b, a', 'a', 'c', '']],
};

/** For an option that is no list of choices. A new one fails the test until it has a row. */
const EXAMPLES = {
  separators: [[';']],
  per: ['Phone', []],
  asOf: [true],
  exclusive: [true],
  values: [{ 'Ann Lee': 'Bo', 5: 7, a: null }],
};

/** What an option needs beside itself. */
const COMPANIONS = { per: { combine: 'sum' }, exclusive: { csvColumn: undefined, value: 'a' } };

const SETTINGS = mappingOptionRows.flatMap(([name, { schema }]) =>
  (schema instanceof z.ZodEnum ? schema.options : EXAMPLES[name]).map((choice) => [name, choice]),
);

const cellsOfRow = fc.tuple(
  ...Object.values(COLUMNS).map(([, cells]) =>
    fc.oneof(
      { weight: 15, arbitrary: fc.constant(cells[0]) },
      { weight: 1, arbitrary: fc.constantFrom(...cells) },
    ),
  ),
);
const rowsOfFile = fc.array(cellsOfRow, { minLength: FRIENDS, maxLength: FRIENDS });

function fileOf(rows, note) {
  // The last two rows are one friend's.
  const lines = rows.map((cells, at) => [phone(Math.min(at + 1, FRIENDS - 1)), note, ...cells]);
  return stringify([['Phone', 'Note', ...Object.keys(COLUMNS)], ...lines]);
}

async function outcomeOf(map, [earlier, later], note) {
  const shop = await openShop(Object.fromEntries(earlier.map((_, at) => [phone(at + 1), {}])));
  const inSetMode = Object.entries(map).map(([column, { target, part, values }]) => [
    column,
    { target, part, values },
  ]);
  await shop.import(fileOf(earlier, ''), Object.fromEntries(inSetMode));
  const { id, status, stats, reasons } = await shop.import(fileOf(later, note), map);
  const [{ settledInSql }] = await shop.site.sql(
    `select count(*) > 0 as "settledInSql" from friendmap.change_set join friendmap.run on id = run_id
     where job_id = $1 and chunk >= 1000000000`,
    [id],
  );
  const outcome = {
    status,
    reasons,
    stats: { ...stats, error_log_path: undefined },
    friends: await shop.friends(),
  };
  return { outcome, settledInSql };
}

test.each(SETTINGS)('with %s %j, a large file lands as a small one does', async (name, choice) => {
  const map = Object.fromEntries(
    Object.entries(COLUMNS).map(([target, [kind]]) => [
      target,
      { target, ...(fitsKind(name, choice, kind) && { [name]: choice, ...COMPANIONS[name] }) },
    ]),
  );
  const check = async (files) => {
    const [small, large] = await Promise.all([outcomeOf(map, files, ''), outcomeOf(map, files, WIDE)]);
    expect(large.outcome).toEqual(small.outcome);
    expect(small.settledInSql).toBe(false);
    if (['set', 'fill', 'replace'].includes(choice)) expect(large.settledInSql).toBe(true);
  };
  const seed = SETTINGS.findIndex(([, each]) => each === choice);
  await fc.assert(fc.asyncProperty(fc.tuple(rowsOfFile, rowsOfFile), check), {
    seed,
    numRuns: 1,
    endOnFailure: true,
  });
});
