// What holds the person, and is not friendmap's to delete.

import { watchedFolder } from '../../../storage/paths.js';
import { JobError } from '../../../vocabulary/faults.js';
import { listSavedImports } from '../../saved-imports/db/saved-imports.js';
import { isExportName } from '../../saved-imports/rules/names.js';
import { importsListing } from '../db/friends.js';
import type { Left, LeftFile } from '../schemas.js';
import { friendImportsIn, type KnownFile, type Scope } from './scope.js';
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
  const shared = [...person.traces.filter((trace) => trace.shared), ...search.formerlyShared];
  return {
    files,
    friendImports: await importsListing(db, friendImportsIn(runs), userIds, (text) => person.isIn(text)),
    sharedKeys: [...new Set(shared.map(({ field }) => field))],
    sharedRows,
    untraced: search.untraced,
  };
}

/** All that lies in the saved imports' folders, also what no watch has taken. */
async function listFolders(scope: Scope): Promise<{ watched: KnownFile[]; unlisted: string[] }> {
  const { db, storage, account, signal } = scope;
  const known = new Set(scope.files.map(({ path }) => path));
  const [watched, unlisted]: [KnownFile[], string[]] = [[], []];
  for (const saved of await listSavedImports(db, account.id)) {
    const folder = watchedFolder(account.hash, saved.name);
    try {
      for await (const page of storage.list(folder, signal)) {
        for (const { name } of page) {
          const path = `${folder}/${name}`;
          if (isExportName(name) && !known.has(path)) watched.push({ kind: 'watched', path, runs: [] });
        }
      }
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      // A shop that has never watched its folder need not have given the right to list it.
      if (saved.lookedAt) unlisted.push(`${folder}/`);
    }
  }
  return { watched, unlisted };
}
