// The migration that converts stored data, on rows that are written as the earlier releases wrote them.
import { readdirSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importsOfJob } from '../../../db/changes/imports.js';
import { getStaging } from '../../../db/chunks/staging.js';
import { migrate } from '../../../db/migrate.js';
import { saveSkipped, skippedRows } from '../../../db/reports/skipped.js';
import { getRun } from '../../../db/runs/runs.js';
import { escapeFormula, FOR_SPREADSHEETS } from '../../../files/error-log/formulas.js';
import { writeLog } from '../../../files/error-log/write.js';
import { projectFile, servicesOf, siteWith } from '../../support/operator.js';

const EARLIER = readdirSync(new URL('../../../db/migrations', import.meta.url)).filter(
  (file) => file < '0009',
);
const SPEC = { uniqueKey: { field: 'email', csvColumn: 'Email' }, mappings: [] };
const HEAD = '\uFEFFA,B,import_row,import_reason,import_message,import_notes\r\n';

/** friendmap's tables as release 0.2.0 has them, beside a CMS in a schema of its own. */
async function earlierDatabase() {
  const site = await siteWith(
    'create schema friendmap; create table friendmap.migration (id serial primary key, name text, run_on timestamp)',
    ...EARLIER.map((file) => projectFile(`db/migrations/${file}`)),
    ...EARLIER.map(
      (file) => `insert into friendmap.migration values (default, '${file.slice(0, -4)}', now())`,
    ),
    `create schema "Their CMS"; create table "Their CMS".import_mapping_job as
     select 1 as id, '${JSON.stringify(SPEC.uniqueKey)}'::jsonb as unique_key, '[]'::jsonb as mappings`,
  );
  const { db } = servicesOf(site, { CMS_SCHEMA: 'Their CMS' });
  async function insert(table, row) {
    const places = Object.keys(row).map((_, index) => `$${index + 1}`);
    const text = `insert into friendmap.${table} (${Object.keys(row)}) values (${places}) returning *`;
    return (await db.one(text, Object.values(row))).id;
  }
  const run = (row) => insert('run', { kind: 'import', job_id: 1, account_id: 1, state: 'finished', ...row });
  const logOf = (runId) =>
    db.transaction(async (tx) =>
      String(await buffer(writeLog({ header: ['A', 'B'], batches: skippedRows(tx, runId) }))),
    );
  return { db, insert, run, logOf };
}

test('any lines of 0.2.0, from before or after the migration, give the same log byte for byte', async () => {
  const { db, insert, run, logOf } = await earlierDatabase();
  const text = fc
    .string({ unit: fc.constantFrom(...`a1 '=+-@＝",;\\{}\t\r\nก😀\x1d\x1e\x1f`), maxLength: 6 })
    .map((each) => escapeFormula(each.trim()));
  const lines = fc
    .sample(fc.tuple(text, text, text), { seed: 1, numRuns: 2000 })
    .map(([a, b, said], row) => stringify([[a, b, row, 'no_match', said, `o=a,${row}`]], FOR_SPREADSHEETS));
  const run_id = await run();
  function store(parity) {
    const row_numbers = [...lines.keys()].filter((row) => row % 2 === parity);
    return insert('skipped', { run_id, row_numbers, lines: row_numbers.map((row) => lines[row]), format: 2 });
  }
  await store(0);
  await migrate(db);
  await store(1);
  expect(await logOf(run_id)).toBe(HEAD + lines.join(''));
});

test('lines of 0.1.0 keep their messages, and mix with rows of today', async () => {
  const { db, insert, run, logOf } = await earlierDatabase();
  const run_id = await run();
  const line = 'a,,3,no_match,Why. (The row ended after column 1.)';
  await insert('skipped', { run_id, row_numbers: [3], lines: [`${line}\r\n`] });
  await migrate(db);
  const message = { problems: [{ code: 'missing_key', column: 0 }] };
  const row = { number: 2, cells: ['', '=\x1f'], reason: 'missing_key', message, notes: 'i=1' };
  await db.transaction((tx) => saveSkipped(tx, run_id, [row]));
  expect(await logOf(run_id)).toBe(
    `${HEAD},'=\x1f,2,missing_key,"A is blank. Fill it in, so that the friend can be found.",i=1\r\n${line},\r\n`,
  );
});

test('a run of 0.1.0 gets what it lacks, and one of 0.2.0 stays as it is', async () => {
  const { db, insert, run } = await earlierDatabase();
  const old = { plan: { mappings: [], locale: { country: 'TH' } }, began_at: '2024-03-15 12:00' };
  const [paused, check] = [
    await run({ ...old, state: 'open', paused: true }),
    await run({ kind: 'dry_run' }),
  ];
  await insert('staging', { run_id: paused, total: 0, layout: { header: ['\0'] } });
  const options = { language: 'th', duplicates: 'agree' };
  const newer = await run({ kind: 'dry_run', options, spec: {}, plan: { locale: { today: '2025-01-01' } } });
  const before = await getRun(db, newer);
  await migrate(db);

  for (const id of [paused, await run(old)]) {
    expect(await getRun(db, id)).toMatchObject({
      spec: SPEC,
      options: { language: 'en', duplicates: 'merge' },
      plan: { locale: { country: 'TH', today: '2024-03-15' } },
      cancelled: false,
    });
  }
  expect(await db.rows('select id from friendmap.run where paused_at = began_at')).toEqual([{ id: paused }]);
  expect((await getStaging(db, paused)).layout).toEqual({
    header: [''],
    origin: expect.stringMatching(/^[0-9a-f]{12}$/),
  });
  expect(await getRun(db, check)).toMatchObject({ spec: SPEC, cancelled: true });
  expect(await getRun(db, newer)).toEqual(before);
});

test("an undo of 0.1.0 is whole only if it left no changes of the job's earlier runs", async () => {
  const { db, insert, run } = await earlierDatabase();
  await insert('change_set', { run_id: await run(), chunk: 0, friends: 1, changes: '7\x1fobject\x1fa\x1fb' });
  for (const job_id of [1, 2]) {
    const run_id = await run({ kind: 'undo', job_id, undoes: await run({ job_id }) });
    await insert('tally', { run_id, slot: 0, name: 'processed', count: 1 });
  }
  await migrate(db);
  const statesOf = async (job) => (await importsOfJob(db, job)).map(({ undone }) => undone);
  expect([await statesOf(1), await statesOf(2)]).toEqual([['partly', 'partly'], ['wholly']]);
});

test('a watched file is no longer put down to whoever began the watch, but its release and an upload keep their names', async () => {
  const { db, insert, run } = await earlierDatabase();
  const saved_id = await insert('saved_import', {
    account_id: 1,
    name: 'n',
    spec: '{}',
    guards_off: [],
    from_job: 9,
  });
  const files = [
    { source: 'folder' },
    { source: 'folder', hold: '{}', held_at: 'infinity' },
    { source: 'upload' },
  ];
  for (const [at, file] of files.entries()) {
    const asked = { job_id: at + 1, requested_by: 'Noi' };
    const check_id = await run({ ...asked, kind: 'dry_run' });
    await run(asked);
    await insert('saved_file', { ...asked, ...file, saved_id, check_id, state: 'ended', file_name: 'a.csv' });
  }
  await migrate(db);
  const namesIn = async (table) =>
    (await db.rows(`select requested_by from friendmap.${table} order by id`)).map((row) => row.requested_by);
  expect(await namesIn('run')).toEqual([null, null, null, 'Noi', 'Noi', 'Noi']);
  expect(await namesIn('saved_file')).toEqual([null, null, 'Noi']);
});

test('a stored header loses what Postgres cannot search, and keeps text that only looks like it', async () => {
  const { db, insert, run } = await earlierDatabase();
  const header = ['a\0\0b', '\\u0000', '\\\0', '\ud800ก😀'];
  await insert('staging', { run_id: await run(), total: 0, layout: JSON.stringify({ header, origin: 'o' }) });
  await migrate(db);
  expect(await db.rows(`select layout -> 'header' as header from friendmap.staging`)).toEqual([
    { header: ['ab', '\\u0000', '\\', 'ก😀'] },
  ]);
});
