// Looks for the person in files and error logs.
import type { ReadOptions } from '../../../files/options.js';
import { HEADER_ROWS } from '../../../files/source.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import { type Cell, cellText, type Row } from '../../../rules/table.js';
import { cleanText, columnName } from '../../../rules/text.js';
import { withLocalCopy } from '../../../storage/local-copy.js';
import { isStorageRefusal } from '../../../storage/storage.js';
import { JobError } from '../../../vocabulary/faults.js';
import type { PastRun } from '../db/account-runs.js';
import type { Columns } from '../rules/columns.js';
import { caseless } from '../rules/keys.js';
import type { Person, Trace } from '../rules/person.js';
import { findInRow, isPersonal, type RowHit } from '../rules/row-hit.js';
import type { Log } from './logs.js';
import { searchFile } from './read-whole-file.js';
import { columnsFor, type KnownFile, type Scope } from './scope.js';

export interface FileFindings {
  traces: Set<Trace>;
  isUnreadable: boolean;
  isGone?: boolean;
}

type See = (hit: RowHit) => void;

export function holdsPerson(findings: FileFindings | undefined): boolean {
  return [...(findings?.traces ?? [])].some(isPersonal);
}

/** A file that is gone holds nobody. */
export async function searchKnownFile(scope: Scope, known: KnownFile, see?: See): Promise<FileFindings> {
  const { storage, person, signal } = scope;
  const traces = new Set(person.finder.find(known.upload?.fileName ?? ''));
  const note = (found: Trace[]): void => {
    for (const trace of found) traces.add(trace);
  };
  for (const run of known.runs) note(tracesInFixes(person, run));
  const lastHeaderRow = Math.max(HEADER_ROWS, ...known.runs.map(({ options }) => options.headerRow ?? 0));

  function table(): (rows: Row[]) => void {
    const columns = columnsFor(scope, known.runs);
    let seen = 0;
    return (rows) => {
      for (const { cells } of rows) {
        if (seen++ < lastHeaderRow) columns.offer(cells);
        if (!person.finder.mayHold(cells.map(everyForm).join())) continue;
        const hit = findInRow(person, cells, columns);
        if (hit) see?.(hit);
        note([...(hit?.found ?? []).map(({ trace }) => trace), ...lookalikes(person, cells, columns)]);
      }
    };
  }
  const text = (piece: string): void => {
    if (person.finder.mayHold(piece)) note(person.finder.find(piece));
  };

  try {
    return await withLocalCopy(storage, { path: known.path, signal }, async ({ file, zipped }) => {
      for (const name of zipped) text(name);
      await searchFile(file, readingsOf(scope, known), { table, text });
      // What else a zip holds has not been searched.
      return { traces, isUnreadable: zipped.length > 1 };
    });
  } catch (error) {
    if (!(error instanceof JobError) || (isStorageRefusal(error) && known.upload)) throw error;
    const isGone = error.fault.code === 'file_not_found';
    return { traces, isUnreadable: !isGone, isGone };
  }
}

/** A row with a mistyped key is the person's once a fix has put it right. */
function tracesInFixes(person: Person, { plan, options }: PastRun): Trace[] {
  return (options.fixes ?? []).flatMap(({ csvColumn, value }) => {
    const key = plan && keysOf(plan).find(({ column }) => columnName(column) === columnName(csvColumn));
    return person.find(String(value), key ? keyField(key) : undefined);
  });
}

function everyForm(cell: Cell): string | number {
  return typeof cell === 'object' ? `${cell.shown},${cell.value}` : cell;
}

/** A short key as a whole cell, in a table that has no known column for it. Bare digits need an unknown table. */
function lookalikes({ traces }: Person, cells: Cell[], { byIndex }: Columns): Trace[] {
  const fields = byIndex.flatMap((column) => column?.field ?? []);
  const texts = cells.map((cell) => caseless(cleanText(cellText(cell))));
  return traces.filter(
    ({ field, text }) =>
      texts.includes(text) && !fields.includes(field) && (fields.length === 0 || /\D/.test(text)),
  );
}

function readingsOf({ settings, signal }: Scope, { runs }: KnownFile): ReadOptions[] {
  const ways = new Map<string, ReadOptions>();
  for (const { encoding, delimiter } of runs.length > 0
    ? runs.map(({ options }) => options)
    : ([{}] as ReadOptions[]))
    ways.set(`${encoding} ${delimiter}`, {
      encoding,
      delimiter,
      legacyEncoding: settings.LEGACY_ENCODING,
      signal,
    });
  return [...ways.values()];
}

export async function searchLog(scope: Scope, log: Log, see: See): Promise<void> {
  const columns = columnsFor(scope, [log.run], { isLog: true });
  const { header = [], batches = [] } = (await log.open()) ?? {};
  columns.offer(header);
  for await (const rows of batches) {
    for (const { cells } of rows) {
      const hit = findInRow(scope.person, cells, columns);
      if (hit) see(hit);
    }
  }
}
