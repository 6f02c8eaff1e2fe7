// Ties a deleted friend's id to their keys. A change set has only the id and a file only the key, but a check's
// preview has the row beside the id, and the values that a row gave are in both.
// A friend whose keys the CMS has emptied is found in the same way.
import { recordsIn, setsOfRun } from '../../../db/changes/change-sets.js';
import { findJob } from '../../../db/cms/jobs.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import type { PreviewedChange } from '../../../vocabulary/reports.js';
import type { PastRun } from '../db/account-runs.js';
import { deletedAmong, erasedAmong, holdersOf } from '../db/friends.js';
import { changesOfFriend } from '../db/kept-changes.js';
import { changedCells, isMadeBy } from '../rules/changed-cells.js';
import { type KeyValue, nameOf } from '../rules/keys.js';
import { LARGEST_FAMILY } from '../rules/person.js';
import { mappingsOf } from './changes.js';
import { isFileGone, rowsOf } from './job-rows.js';
import type { Scope } from './scope.js';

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

/** For a person known only by keys, in `runs` whose files hold them. False if their old values may remain. */
export async function findDeletedId(scope: Scope, runs: PastRun[]): Promise<boolean> {
  const { db, account, person } = scope;
  const isTheirs = (key: KeyValue): boolean =>
    person.traceOf(key) !== undefined && !person.traceOf(key)?.shared;
  let votes: string[] = [];
  for (const run of runs) {
    const rows = await rowsOf(scope, run, ({ keys }) => keys.some(isTheirs));
    if (!run.plan || rows.length === 0) continue;
    // The run found its friends by these, so one who has none of them now was erased since.
    const fields = keysOf(run.plan).map(keyField);
    const erased = (ids: string[]): Promise<string[]> => erasedAmong(db, account.id, ids, fields);
    const previewed = (await previewOf(scope, run)).filter(({ row }) =>
      rows.some(({ number }) => number === row),
    );
    const [id] = await erased(previewed.map(({ friend }) => String(friend)));
    if (id !== undefined) {
      person.add({ ids: [id] });
      return true;
    }
    const [mappings, readings] = [mappingsOf(scope, run.id), rows.map((row) => row.readings)];
    for await (const set of setsOfRun(db, run.id)) {
      const fitting = recordsIn(set).filter((record) => isMadeBy(changedCells(mappings, record), readings));
      votes = votes.concat(await erased(fitting.map((record) => record.id)));
    }
  }
  const fitting = likeliest(votes);
  if (fitting.length === 1) {
    person.add({ ids: fitting });
    return true;
  }
  const ids = fitting.length > 0 ? fitting : await deletedWithoutFile(scope);
  if (ids.length > LARGEST_FAMILY) return false;
  // A friend who is still there keeps their undo.
  const doubtfulIds = await deletedAmong(db, account.id, ids);
  person.add({ doubtfulIds });
  return doubtfulIds.length === fitting.length;
}

/** The deleted friends in the imports whose file is gone: any may be the person. It stops once they are too many. */
async function deletedWithoutFile(scope: Scope): Promise<string[]> {
  const { db, account, signal } = scope;
  const deleted = new Set<string>();
  for (const run of scope.runs.filter(({ kind, isPurged }) => kind === 'import' && !isPurged)) {
    for await (const set of (await isFileGone(scope, run)) ? setsOfRun(db, run.id) : []) {
      signal.throwIfAborted();
      const ids = recordsIn(set).map(({ id }) => id);
      for (const id of await deletedAmong(db, account.id, ids)) deleted.add(id);
      if (deleted.size > LARGEST_FAMILY) return [...deleted];
    }
  }
  return [...deleted];
}

/** For a friend known only by id. Gives the key fields of each run that found them by keys which they have lost. */
export async function findDeletedKeys(scope: Scope, id: string): Promise<string[][]> {
  const { db, account, person } = scope;
  const changes = await changesOfFriend(db, account.id, id);
  const fitting: KeyValue[][][] = [];
  const lostFields: string[][] = [];
  for (const run of scope.runs) {
    if (run.isPurged || !run.plan || !run.filePath) continue;
    const fields = keysOf(run.plan).map(keyField);
    if ((await erasedAmong(db, account.id, [id], fields)).length === 0) continue;
    const previewed = (await previewOf(scope, run)).find(({ friend }) => String(friend) === id);
    const change = changes.find(({ runId }) => runId === run.id);
    if (!previewed && !change) continue;
    lostFields.push(fields);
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
  return lostFields;
}
