// What holds the person, and is not friendmap's to delete.

import { partsOf } from '../../../runtime/features.js';
import type { Left, LeftFile } from '../schemas.js';
import { type KnownFile, rowsByKind, type Scope } from './scope.js';
import type { SearchResult } from './search.js';
import { holdsPerson, searchKnownFile } from './search-files.js';

export async function findLeft(scope: Scope, search: SearchResult, sharedRows: number): Promise<Left> {
  const { db, person, runs } = scope;
  const { watched, unlisted } = await listFolders(scope);
  const files = unlisted.map((path): LeftFile => ({ kind: 'watched', path, searched: false }));
  for (const file of [...scope.files, ...watched]) {
    const { kind, path } = file;
    if (kind === 'upload') continue;
    const findings = search.files.get(path) ?? (await searchKnownFile(scope, file));
    const searched = holdsPerson(findings);
    if (searched || findings.isUnreadable) files.push({ kind, path, searched });
  }
  const userIds = person.traces.flatMap(({ field, text }) => (field === 'user_id' ? text : []));
  const friendImports: number[] = [];
  for (const [{ rowsNaming }, ids] of rowsByKind(runs))
    friendImports.push(
      ...((await rowsNaming?.(db, ids, { userIds, isIn: (text) => person.isIn(text) })) ?? []),
    );
  const shared = [...person.traces.filter((trace) => trace.shared), ...search.formerlyShared];
  return {
    files,
    friendImports,
    sharedKeys: [...new Set(shared.map(({ field }) => field))],
    sharedRows,
    untraced: search.untraced,
  };
}

/** All that lies in the features' folders, also what no job has read. */
async function listFolders(scope: Scope): Promise<{ watched: KnownFile[]; unlisted: string[] }> {
  const known = new Set(scope.files.map(({ path }) => path));
  const listings = await Promise.all(
    partsOf('personalData').map(({ files }) => files?.(scope, scope.account, scope.signal)),
  );
  const paths = listings.flatMap((listing) => listing?.paths ?? []).filter((path) => !known.has(path));
  return {
    watched: paths.map((path) => ({ kind: 'watched', path, runs: [] })),
    unlisted: listings.flatMap((listing) => listing?.unlisted ?? []),
  };
}
