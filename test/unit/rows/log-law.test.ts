// Importing a file and then its corrected log leaves the friends as importing the corrected file would have.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANN, BEE, Shop, STRANGER } from './support.js';

const HEADER = ['Phone', 'Tier', 'Total', 'Joined', 'Tags'];
/** A friend whose row shows the order of the dates, and never reaches a log. */
const WITNESS = ['0833312345', '', '', '03/25/2024', ''];
const BAD = '#N/A';
const pick = fc.constantFrom;
const rarely = pick(false, false, false, false, false, false, false, true);

const row = fc.record({
  cells: fc.tuple(
    pick(ANN, ANN, BEE, STRANGER),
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
  rows: fc.array(row, { minLength: 1, maxLength: 6 }),
  map: fc.record({
    Tier: mapping('tier'),
    Total: mapping('total', 'add', 'add'),
    Joined: mapping('joined'),
    Tags: mapping('tags', 'add', 'remove'),
  }),
  stored: pick({}, { tier: '"Old"', total: '10', joined: '"2020-01-01"', tags: '["c","z"]' }),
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
  return lines.length > 0 && stringify([header, ...lines.map(mend)]);
}

test('in every mode, also when the log is imported twice', async () => {
  const seen = { compared: 0, withSkippedCells: 0 };
  const check = async ({ rows, map, stored, duplicates }) => {
    const newShop = () => new Shop({ [ANN]: stored, [WITNESS[0]]: {} });
    const [whole, inTwo] = [newShop(), newShop()];
    const right = await whole.import(stringify([HEADER, WITNESS, ...rows.map(rightCells)]), map, {
      duplicates,
    });
    const first = await inTwo.import(stringify([HEADER, WITNESS, ...rows.map(wrongCells)]), map, {
      duplicates,
    });
    // What went in beside a skipped cell cannot be taken back when its correction turns out to disagree.
    fc.pre(!first.stats.skippedCells || !Object.values(right.reasons).includes('conflicting_rows'));
    const log = corrected(first.log, rows);
    fc.pre(log !== false);
    for (const _round of [1, 2]) {
      await inTwo.import(log, map, { duplicates });
      expect(inTwo.friends).toEqual(whole.friends);
    }
    seen.compared++;
    if (first.stats.skippedCells) seen.withSkippedCells++;
  };
  await fc.assert(fc.asyncProperty(scenario, check), { seed: 12, numRuns: 400 });
  expect(seen.withSkippedCells).toBeGreaterThan(seen.compared / 10);
});
