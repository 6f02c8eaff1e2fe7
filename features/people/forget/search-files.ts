// Looks for the person in a file.

import { MAX_COLUMNS } from '../../../files/limits.js';
import type { ReadOptions } from '../../../files/options.js';
import { HEADER_ROWS } from '../../../files/sample.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import type { Row } from '../../../rules/table.js';
import { cellText, columnLetters } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';
import { withLocalCopy } from '../../../storage/local-copy.js';
import { isStorageRefusal } from '../../../storage/storage.js';
import { JobError } from '../../../vocabulary/faults.js';
import type { PastRun } from '../db/account-runs.js';
import { everyForm, type Finder } from '../rules/finder.js';
import { GONE } from '../rules/headings.js';
import { isPersonal } from '../rules/person.js';
import { mistypedIn, ownerOf } from '../rules/row-owner.js';
import type { LeftFile } from '../schemas.js';
import { searchFile } from './read-whole-file.js';
import type { KnownFile, Scope } from './scope.js';
import { columnFinderFor } from './scope.js';

export interface FileFindings {
  holdsThem: boolean;
  isUnreadable: boolean;
  isGone?: boolean;
  /** See `mistypedIn`. */
  mistyped: string[];
}

const MOST_MISTYPED = 100;

/** A file that is gone holds nobody. */
export async function searchKnownFile(scope: Scope, known: KnownFile): Promise<FileFindings> {
  const { storage, finder, signal } = scope;
  const findings: FileFindings = {
    holdsThem:
      finder.isInName(known.upload?.fileName ?? known.path) ||
      known.runs.some((run) => isInFixes(finder, run)),
    isUnreadable: false,
    mistyped: [],
  };
  const columnsUnder = columnFinderFor(scope, known.runs);
  const headerRows = known.runs.map(({ options }) => options.headerRow ?? HEADER_ROWS);

  function text(piece: string): void {
    findings.holdsThem ||= finder.mayHold(piece) && finder.find(piece).some(isPersonal);
  }

  function table(): (rows: Row[]) => void {
    const letters = Array.from({ length: MAX_COLUMNS }, (_, index) => columnLetters(index));
    let columns = headerRows.includes(0) ? columnsUnder(letters) : [];
    let headersLeft = Math.max(HEADER_ROWS, ...headerRows);
    return (rows) => {
      for (const { cells } of rows) {
        // The header is the first row that names the most columns.
        const named = headersLeft-- > 0 ? columnsUnder(cells.map(cellText)) : [];
        if (named.length > columns.length) columns = named;
        if (!finder.mayHold(cells.map(everyForm).join())) continue;
        const fieldAt = (at: number): string | undefined => columns.find(({ index }) => index === at)?.field;
        findings.holdsThem ||= cells.some((cell, at) => finder.find(cell, fieldAt(at)).some(isPersonal));
        if (findings.mistyped.length < MOST_MISTYPED && ownerOf(finder, { cells, columns }) === 'theirs')
          findings.mistyped.push(...mistypedIn(finder, { cells, columns }));
      }
    };
  }

  try {
    return await withLocalCopy(storage, { path: known.path, signal }, async ({ file, zipped }) => {
      findings.holdsThem ||= zipped.some((name) => finder.isInName(name));
      await searchFile(file, readingsOf(scope, known), { table, text });
      // What else a zip holds has not been searched.
      return { ...findings, isUnreadable: zipped.length > 1 };
    });
  } catch (error) {
    if (!(error instanceof JobError) || (isStorageRefusal(error) && known.upload)) throw error;
    const isGone = error.fault.code === 'file_not_found';
    return {
      ...findings,
      holdsThem: findings.holdsThem && (!isGone || Boolean(known.upload)),
      isUnreadable: !isGone,
      isGone,
    };
  }
}

/** A row with a mistyped key is the person's once a fix has put it right. */
function isInFixes(finder: Finder, { plan, options }: PastRun): boolean {
  return (options.fixes ?? []).some(({ csvColumn, value }) => {
    const key = plan && keysOf(plan).find(({ column }) => columnName(column) === columnName(csvColumn));
    return finder.find(value, key ? keyField(key) : undefined).some(isPersonal);
  });
}

function readingsOf({ settings, signal }: Scope, { runs }: KnownFile): ReadOptions[] {
  const given: ReadOptions[] = runs.length > 0 ? runs.map(({ options }) => options) : [{}];
  const ways = given.map(({ encoding, delimiter }): [string, ReadOptions] => [
    `${encoding} ${delimiter}`,
    { encoding, delimiter, legacyEncoding: settings.LEGACY_ENCODING, signal },
  ]);
  return [...new Map(ways).values()];
}

/** Uploads, and the files of jobs whose reports are still kept. */
export function isRecent({ upload, runs }: KnownFile): boolean {
  return Boolean(upload) || runs.some(({ isPurged }) => !isPurged);
}

/** How the answer names a file that is not friendmap's to delete, if it has to. */
export function asLeft(
  { finder }: Scope,
  { kind, path, job }: KnownFile,
  findings: FileFindings,
): LeftFile[] {
  if (kind === 'upload' || !(findings.holdsThem || findings.isUnreadable)) return [];
  const shown = finder.isInName(path) ? path.replace(/[^/]*$/, GONE) : path;
  return [{ kind, path: finder.isInName(shown) ? GONE : shown, job, searched: findings.holdsThem }];
}
