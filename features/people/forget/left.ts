// What a forgetting leaves: what cannot be tied to the person, and what is not friendmap's to delete.

import { partsOf } from '../../../runtime/features.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import type { Left } from '../schemas.js';
import type { LogFindings } from './log-search.js';
import type { Scope } from './scope.js';
import { expiryOf, rowsByKind } from './scope.js';
import type { FileFindings } from './search-files.js';
import { asLeft, isRecent, searchKnownFile } from './search-files.js';

export function whatIsLeft(scope: Scope, files: Map<string, FileFindings>, logs: LogFindings[]): Left {
  const { friend, keys } = scope.finder.person;
  const unsearched: Left['unsearched'] = [];
  for (const { log, damagedRows: count } of logs) {
    const expires = expiryOf(scope, log.run.finishedAt ?? new Date());
    if (count > 0) unsearched.push({ kind: 'rows', job: log.run.jobId, count, expires });
  }
  for (const { path, upload, job } of scope.files) {
    const { isUnreadable, holdsThem } = files.get(path) ?? {};
    if (upload && isUnreadable && !holdsThem)
      unsearched.push({ kind: 'upload', job, count: 1, expires: expiryOf(scope, upload.uploadedAt) });
  }

  const kept = scope.runs.filter(({ isPurged, plan }) => plan && !isPurged);
  // Old values go by a friend's id, and rows by keys, so with only one of the two the other cannot be searched.
  const untraced =
    friend === undefined
      ? kept.some(({ kind }) => RUN_KINDS[kind].writes)
      : keys.length === 0 && kept.length > 0;
  const sharedRows = logs.reduce((sum, log) => sum + log.sharedRows, 0);
  const newest = new Date(
    kept.reduce((most, { finishedAt }) => Math.max(most, finishedAt?.getTime() ?? 0), 0),
  );
  return {
    files: scope.files.flatMap((file) => {
      const findings = files.get(file.path);
      return findings ? asLeft(scope, file, findings) : [];
    }),
    friendImports: [],
    sharedKeys: [...new Set(keys.flatMap(({ shared, field }) => (shared ? field : [])))],
    sharedRows,
    untraced,
    unsearched,
    expires: untraced || sharedRows > 0 ? expiryOf(scope, newest) : null,
  };
}

/** Adds the CMS's older files and rows, and the features' folders, in which nothing is removed. */
export async function withOlderFiles(scope: Scope, left: Left): Promise<Left> {
  const { db, finder, runs } = scope;
  const known = new Set(scope.files.map(({ path }) => path));
  const [older, files] = [scope.files.filter((file) => !isRecent(file)), [...left.files]];
  for (const listing of partsOf('personalData')) {
    const { paths = [], unlisted = [] } = (await listing.files?.(scope, scope.account, scope.signal)) ?? {};
    for (const path of paths) if (!known.has(path)) older.push({ kind: 'watched', path, runs: [] });
    for (const path of unlisted) files.push({ kind: 'watched', path, searched: false });
  }
  for (const file of older) files.push(...asLeft(scope, file, await searchKnownFile(scope, file)));

  const userIds = finder.person.keys.flatMap(({ field, text }) => (field === 'user_id' ? text : []));
  const friendImports: number[] = [];
  for (const [{ rowsNaming }, ids] of rowsByKind(runs))
    friendImports.push(
      ...((await rowsNaming?.(db, ids, { userIds, isIn: (text) => finder.isIn(text) })) ?? []),
    );
  // A file whose path named the person is no longer known as a job's, and may come twice.
  return {
    ...left,
    files: [...new Map(files.map((file) => [JSON.stringify(file), file])).values()],
    friendImports,
  };
}
