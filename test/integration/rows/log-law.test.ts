// Importing a file and then its corrected log leaves the friends as importing the corrected file would have.

import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { phone } from '../../support/cms.js';
import { wordedLog } from '../../support/downloads.js';
import { STRANGER, useShops } from '../../support/shop.js';

const openShop = useShops();

const HEADER = ['Phone', 'Tier', 'Total', 'Joined', 'Tags'];
/** A friend whose row shows the order of the dates, and never reaches a log. */
const WITNESS = ['0833312345', '', '', '03/25/2024', ''];
const FRIENDS = Array.from({ length: 20 }, (_, at) => phone(at + 1));
const BAD = '#N/A';
const pick = fc.constantFrom;
const rarely = pick(false, false, false, false, false, false, false, true);

const row = fc.record({
  cells: fc.tuple(
    pick(...FRIENDS, STRANGER),
    pick('', '', 'Gold', 'Gold', 'Silver', '-', '=1'),
    pick('', '', '5', '5', '-0.1', '1,234'),
    pick('', '', '', '03/04/2024', '2024-03-04'),
    pick('', 'a', 'b, a', 'c'),
  ),
  length: pick(5, 5, 5, 4, 2),
  spoilt: fc.tuple(fc.constant(false), rarely, rarely, rarely, rarely),
  shifted: rarely,
});

const mapping = (target, ...modes) =>
  fc.record({
    target: fc.constant(target),
    mode: pick('set', 'fill', 'replace', ...modes),
    onInvalid: pick('skip_row', 'skip_cell'),
  });

const scenario = fc.record({
  rows: fc.array(row, { minLength: 50, maxLength: 50 }),
  map: fc.record({
    Tier: mapping('tier'),
    Total: mapping('total', 'add', 'add'),
    Joined: mapping('joined'),
    Tags: mapping('tags', 'add', 'remove'),
  }),
  stored: pick({}, { tier: 'Old', total: 10, joined: '2020-01-01', tags: ['c', 'z'] }),
  duplicates: pick('agree', 'merge', 'merge', 'reject'),
});

function rightCells({ cells, length, shifted }) {
  return shifted ? cells : cells.slice(0, length);
}

function wrongCells(each) {
  const cells = rightCells(each).map((cell, index) => (each.spoilt[index] ? BAD : cell));
  return each.shifted ? [...cells, 'surplus'] : cells;
}

/** Mends the faulty cells and nothing else, as a person would. */
function corrected(log, rows) {
  const [header, ...lines] = parse(log, { bom: true });
  const mend = (line) => {
    const { cells } = rows[line[HEADER.length] - 3];
    return line.map((cell, index) =>
      index < HEADER.length && (cell === BAD || cell.includes('[>>]')) ? cells[index] : cell,
    );
  };
  return stringify([header, ...lines.map(mend)]);
}

test('in every mode, as stored or as downloaded, also when the log is imported twice', async () => {
  const seen = { runs: 0, compared: 0, withSkippedCells: 0 };
  const check = async ({ rows, map, stored, duplicates }) => {
    const friends = Object.fromEntries([
      ...FRIENDS.map((own, at) => [own, at % 2 ? stored : {}]),
      [WITNESS[0], {}],
    ]);
    const [whole, inTwo] = await Promise.all([openShop(friends), openShop(friends)]);
    const [right, first] = await Promise.all([
      whole.import(stringify([HEADER, WITNESS, ...rows.map(rightCells)]), map, { duplicates }),
      inTwo.import(stringify([HEADER, WITNESS, ...rows.map(wrongCells)]), map, { duplicates }),
    ]);
    // What went in beside a skipped cell cannot be taken back when its correction turns out to disagree.
    const inConflict = right.lines.flatMap((line) =>
      line.import_reason === 'conflicting_rows' ? line.Phone : [],
    );
    const compared = FRIENDS.filter((own) => !first.stats.skippedCells || !inConflict.includes(own));
    const valuesIn = (all) => compared.map((own) => all[own]);
    const language = [undefined, 'th', 'en'][seen.runs++ % 3];
    const log = corrected(language ? await wordedLog(first.log, language) : first.log, rows);
    for (const _round of [1, 2]) {
      await inTwo.import(log, map, { duplicates });
      expect(valuesIn(await inTwo.friends())).toEqual(valuesIn(await whole.friends()));
    }
    seen.compared += compared.length;
    if (first.stats.skippedCells) seen.withSkippedCells += compared.length;
  };
  await fc.assert(fc.asyncProperty(scenario, check), { seed: 12, numRuns: 40, endOnFailure: true });
  expect(seen.withSkippedCells).toBeGreaterThan(seen.compared / 10);
});
