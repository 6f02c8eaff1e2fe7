// Ties a deleted friend's id to their keys. A change set has only the id and a file only the key, but a check's
// preview has the row beside the id, and the values that a row gave are in both.
import { findJob } from '../../db/cms/jobs.js';
import type { PastRun } from '../../db/people/account-runs.js';
import { deletedAmong, holdersOf } from '../../db/people/friends.js';
import { changesOfFriend, recordsIn, setsOfRun } from '../../db/people/kept-changes.js';
import { openTable } from '../../files/table.js';
import type { Reading } from '../../rules/cells/read.js';
import { layoutOf, usedColumns } from '../../rules/layout.js';
import { changedCells, isMadeBy } from '../../rules/people/changed-cells.js';
import { fold, type KeyValue, nameOf } from '../../rules/people/keys.js';
import { LARGEST_FAMILY } from '../../rules/people/person.js';
import { keyField, keysOf } from '../../rules/plan.js';
import { RowReader } from '../../rules/row-reader.js';
import { withLocalCopy } from '../../storage/local-copy.js';
import { JobError } from '../../vocabulary/faults.js';
import type { PreviewedChange } from '../../vocabulary/reports.js';
import { mappingsOf } from './changes.js';
import type { Scope } from './scope.js';

/** Values that more rows than this give are nobody's in particular. */
const MOST_ROWS = 20_000;

interface ReadRow {
  number: number;
  keys: KeyValue[];
  readings: Reading[];
}

/** The rows of the run's file that pass, but for those that it skipped. None if the file cannot be read any more. */
async function rowsOf(scope: Scope, run: PastRun, passes: (row: ReadRow) => boolean): Promise<ReadRow[]> {
  const { storage, settings, signal } = scope;
  const { plan, filePath: path, fileVersion } = run;
  if (!plan || !path) return [];
  const rows = new Map<number, ReadRow>();
  const fields = keysOf(plan).map(keyField);
  await withLocalCopy(storage, { path, version: fileVersion ?? undefined, signal }, async ({ file }) => {
    const options = { ...run.options, legacyEncoding: settings.LEGACY_ENCODING, signal };
    const table = await openTable(file, usedColumns(plan), options);
    const reader = new RowReader(plan, layoutOf(plan, table), { padding: 0, evidence: [] });
    for await (const batch of table.batches) {
      for (const row of batch) {
        const keys = reader.readKeys(row.cells).flatMap((texts, slot) =>
          (Array.isArray(texts) ? texts : []).map((text) => ({
            field: fields[slot] ?? '',
            text: fold(text),
          })),
        );
        const read = { number: row.number, keys, readings: reader.read(row) };
        if (passes(read) && rows.set(row.number, read).size > MOST_ROWS) return rows.clear();
      }
    }
  }).catch((error) => (error instanceof JobError ? rows.clear() : Promise.reject(error)));

  const keepsRows = plan.mappings.some(({ onInvalid }) => onInvalid === 'skip_cell');
  for (const log of rows.size > 0 ? scope.logs.filter((log) => log.run.id === run.id) : []) {
    let at: number | undefined;
    for await (const record of log.records()) {
      at ??= record.lastIndexOf('import_row');
      if (!keepsRows || record[at + 1] === 'no_match') rows.delete(Number(record[at]));
    }
  }
  return [...rows.values()];
}

async function previewOf({ db }: Scope, { jobId }: PastRun): Promise<PreviewedChange[]> {
  const changes = (await findJob(db, jobId))?.validation?.changes;
  return Array.isArray(changes) ? changes : [];
}

/** Those that most runs point to. */
function likeliest(votes: string[]): string[] {
  const counts = new Map<string, number>();
  for (const vote of votes) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 0);
  return [...counts.keys()].filter((vote) => counts.get(vote) === most);
}

/** For a person known only by keys, in `runs` whose files hold them. False if too many deleted friends fit. */
export async function findDeletedId(scope: Scope, runs: PastRun[]): Promise<boolean> {
  const { db, account, person } = scope;
  const isTheirs = (key: KeyValue): boolean =>
    person.traceOf(key) !== undefined && !person.traceOf(key)?.shared;
  let votes: string[] = [];
  for (const run of runs) {
    const rows = await rowsOf(scope, run, ({ keys }) => keys.some(isTheirs));
    if (rows.length === 0) continue;
    const previewed = (await previewOf(scope, run)).filter(({ row }) =>
      rows.some(({ number }) => number === row),
    );
    const [id] = await deletedAmong(
      db,
      account.id,
      previewed.map(({ friend }) => String(friend)),
    );
    if (id !== undefined) {
      person.add({ ids: [id] });
      return true;
    }
    const [mappings, readings] = [mappingsOf(scope, run.id), rows.map((row) => row.readings)];
    for await (const set of setsOfRun(db, run.id)) {
      const fitting = recordsIn(set).filter((record) => isMadeBy(changedCells(mappings, record), readings));
      votes = votes.concat(
        await deletedAmong(
          db,
          account.id,
          fitting.map((record) => record.id),
        ),
      );
    }
  }
  const ids = likeliest(votes);
  if (ids.length > LARGEST_FAMILY) return false;
  person.add(ids.length === 1 ? { ids } : { doubtfulIds: ids });
  return true;
}

/** For a deleted friend known only by id. False if no row, or the rows of several people, fit. */
export async function findDeletedKeys(scope: Scope, id: string): Promise<boolean> {
  const { db, account, person } = scope;
  const changes = await changesOfFriend(db, account.id, id);
  const fitting: KeyValue[][][] = [];
  for (const run of scope.runs.filter(({ isPurged, plan, filePath }) => !isPurged && plan && filePath)) {
    const previewed = (await previewOf(scope, run)).find(({ friend }) => String(friend) === id);
    const change = changes.find(({ runId }) => runId === run.id);
    if (!previewed && !change) continue;
    const cells = change ? changedCells(mappingsOf(scope, run.id), change) : [];
    const rows = await rowsOf(scope, run, ({ number, readings }) =>
      previewed ? number === previewed.row : isMadeBy(cells, [readings]),
    );
    const holders = await holdersOf(
      db,
      account.id,
      person.keys,
      rows.flatMap(({ keys }) => keys),
    );
    const isNobodys = (key: KeyValue): boolean => holders.get(nameOf(key))?.length === 0;
    fitting.push(rows.map(({ keys }) => keys).filter((keys) => keys.length > 0 && keys.every(isNobodys)));
  }
  // Two jobs may have found the friend by different keys, so a run with one fitting row counts by itself.
  const named = fitting.map((rows) => [...new Set(rows.map((keys) => JSON.stringify(keys)))]);
  const sure = named.filter((names) => names.length === 1).flat();
  const best = likeliest(named.flat());
  const chosen = sure.length > 0 || best.length !== 1 ? sure : best;
  person.learn(
    chosen.flatMap((name): KeyValue[] => JSON.parse(name)),
    'stored',
  );
  return chosen.length > 0;
}
