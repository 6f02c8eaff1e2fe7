import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { errorLogHeader, errorLogLines } from '../../../files/error-log/write.js';
import { makePlan } from '../../../rules/make-plan.js';
import { createRowChecker } from '../../../rules/row-check.js';
import { Survey } from '../../../rules/survey.js';
import { Fault } from '../../../vocabulary/faults.js';
import { catalog, TH } from '../rules/support.js';
import { readTable, row, workbookOf } from './support.js';

const COLUMNS = ['Phone', 'Total', 'วันที่ "สมัคร"'];
const tableOf = (...rows) => stringify([COLUMNS, ...rows]);

/** A row whose phone is `unknown` matches nobody, and one whose phone is `twice` is refused after its check. */
async function importFile(file, options = {}) {
  const mappings = [
    { csvColumn: COLUMNS[1], target: 'custom.total', ...options },
    { csvColumn: COLUMNS[2], target: 'custom.joined', ...options },
  ];
  const plan = makePlan({ field: 'mobile_no', csvColumn: 'Phone' }, mappings, catalog, TH);
  const { header, indexes, rows } = await readTable(file, COLUMNS);
  const [keyIndex, ...mappingIndexes] = indexes;
  const layout = { header, keyIndex, mappingIndexes };
  const survey = new Survey(plan, layout);
  for (const row of rows) survey.see(row);
  const checker = createRowChecker(plan, layout, JSON.parse(JSON.stringify(survey.findings())));
  const checked = rows.map(({ cells }) =>
    cells[keyIndex] === 'twice'
      ? checker.refuse(cells, 'duplicate')
      : checker.check(cells, cells[keyIndex] === 'unknown' ? 'none' : 'one'),
  );
  const skipped = rows
    .map((row, index) => ({ row, fault: checked[index] }))
    .filter(({ fault }) => fault instanceof Fault);
  return {
    outcomes: checked.map((got) => (got instanceof Fault ? got.reason : got)),
    log: errorLogHeader(header) + errorLogLines(header, skipped).join(''),
  };
}

const corrected = (log) => log.replace(/^(unknown|twice),/gm, '081,');

it('keeps an ambiguous number ambiguous, round after round, until the mapping decides', async () => {
  const first = await importFile(tableOf(['081', '1,234', ''], ['081', '12,5', '']));
  const second = await importFile(first.log);
  const third = await importFile(second.log);
  expect([second.outcomes, third.outcomes]).toEqual([['ambiguous_number'], ['ambiguous_number']]);
  expect(third.log).toBe(second.log);
  expect((await importFile(third.log, { decimal: ',' })).outcomes).toEqual([[1.234, undefined]]);
});

it('does not let a date follow the few that are left in the log', async () => {
  const { log } = await importFile(
    tableOf(['081', '', '03/04/2024'], ['081', '', '25/03/2024'], ['unknown', '', '03/25/2024']),
  );
  expect((await importFile(log)).outcomes).toEqual(['ambiguous_date', 'no_match']);
});

it.each(['unknown', 'twice'])('keeps the date order for a row with the phone %s', async (phone) => {
  const { log } = await importFile(tableOf([phone, '', '03/04/2024'], ['081', '', '03/25/2024']));
  const again = await importFile(log);
  expect((await importFile(corrected(again.log))).outcomes).toEqual([[undefined, '2024-03-04']]);
  expect((await importFile(corrected(log), { dateOrder: 'dmy' })).outcomes).toEqual([
    [undefined, '2024-04-03'],
  ]);
});

it('keeps it for a shifted row', async () => {
  const { log } = await importFile(tableOf(['081', '1', '200', '03/04/2024'], ['081', '', '25/03/2024']));
  const again = await importFile(log);
  const mended = again.log.replace('1,200 [extra cell] ', '1200,');
  expect((await importFile(mended)).outcomes).toEqual([[1200, '2024-04-03']]);
});

it('keeps it when the log is saved again with its columns moved', async () => {
  const { log } = await importFile(tableOf(['unknown', '5', '03/04/2024'], ['081', '', '25/03/2024']));
  const [header, ...rows] = parse(corrected(log), { bom: true }).map((cells) => cells.reverse());
  const table = [header.map((name) => name.toUpperCase()), ...rows];
  const workbook = await workbookOf(table.map((cells) => row(...cells)).join(''));
  for (const file of [stringify(table, { delimiter: ';' }), workbook]) {
    expect((await importFile(file)).outcomes).toEqual([[5, '2024-04-03']]);
  }
});

it('adds no note to a row that needs none', async () => {
  const { log } = await importFile(tableOf(['unknown', '12,5', '25/03/2024'], ['unknown', '', '']));
  expect(log).not.toContain('original file');
});

it('gives every cell of a log the reading that it had in the whole file', async () => {
  const cells = fc.tuple(
    fc.constantFrom('081', 'unknown'),
    fc.constantFrom('', '5', '1,234', '1.234', '12,5', '1.5', 'x'),
    fc.constantFrom('', '03/04/2024', '25/03/2024', '03/25/2024', '2024-03-04', '3/4/24'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(cells, { maxLength: 5 }), async (rows) => {
      const file = tableOf(...rows, ['unknown', '', '']);
      const { outcomes, log } = await importFile(file);
      const whole = await importFile(corrected(file));
      const ofSkipped = whole.outcomes.filter((_, index) => typeof outcomes[index] === 'string');
      expect((await importFile(corrected(log))).outcomes).toEqual(ofSkipped);
    }),
    { seed: 5, numRuns: 150 },
  );
}, 60_000);
