// What holds the person, and is not friendmap's to delete.
import { importsListing } from '../../db/people/friends.js';
import type { Left, LeftFile } from '../../vocabulary/people.js';
import { friendImportsIn, type Scope } from './scope.js';
import { holdsPerson, searchKnownFile } from './search-files.js';
import type { Survey } from './survey.js';

export async function findLeft(scope: Scope, survey: Survey, sharedRows: number): Promise<Left> {
  const { db, person, runs } = scope;
  const files: LeftFile[] = [];
  for (const file of scope.files) {
    const { kind, path } = file;
    if (kind === 'upload') continue;
    const findings = survey.files.get(path) ?? (await searchKnownFile(scope, file));
    const searched = holdsPerson(findings);
    if (searched || findings.isUnreadable) files.push({ kind, path, searched });
  }
  const userIds = person.traces.flatMap(({ field, text }) => (field === 'user_id' ? text : []));
  const shared = [...person.traces.filter((trace) => trace.shared), ...survey.formerlyShared];
  return {
    files,
    friendImports: await importsListing(db, friendImportsIn(runs), userIds, (text) => person.isIn(text)),
    sharedKeys: [...new Set(shared.map(({ field }) => field))],
    sharedRows,
    untraced: survey.untraced,
  };
}
