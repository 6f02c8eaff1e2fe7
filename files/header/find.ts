import { setImmediate } from 'node:timers/promises';
import { isExportHeader } from '../../rules/exported/format.js';
import { cellText, type Row } from '../../rules/table.js';
import { columnName, isBlank } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { SEPARATORS } from '../csv/parsings.js';
import { listNames } from '../names.js';
import { HEADER_ROWS, TOP_ROWS } from '../sample.js';
import { emptyFile, placeOf, type Source } from '../source.js';
import { hasContact } from './contacts.js';
import { guessHeader } from './guess.js';
import { type Header, headerAt, isMergedFrom, letterHeader } from './header.js';

/** A header, with its names as they are compared and the wanted columns that it lacks. */
export interface Candidate extends Header {
  names: string[];
  missing: string[];
}

/** The header that holds every one of `wanted`. */
export async function findHeader(source: Source, wanted: string[]): Promise<Candidate> {
  const wantedNames = wanted.map(columnName);
  const judge = (header: Header): Candidate => {
    const names = header.header.map(columnName);
    const held = new Set(names);
    return { ...header, names, missing: wanted.filter((_, index) => !held.has(wantedNames[index] ?? '')) };
  };
  const top = await topHeaders(source, judge);
  const logs = top.filter(({ isLog }) => isLog);
  const named = logs.length > 0 ? undefined : namedHeaders(source, wantedNames)?.map(judge);
  const candidates = (named ?? (logs.length > 0 ? logs : top)).sort(
    (a, b) => a.missing.length - b.missing.length || a.row.number - b.row.number,
  );

  const [nearest] = candidates;
  if (!nearest || nearest.missing.length > 0) throw noHeader(source, wanted, nearest, named !== undefined);
  if (named) return nearest;
  const whole = candidates.filter(
    ({ missing, parsing }) => missing.length === 0 && parsing === nearest.parsing,
  );
  const header = whole.find(({ row }, index) => !givesWay(row, whole[index + 1]?.row, top)) ?? nearest;
  if (header.row.number > HEADER_ROWS)
    throw new JobError('missing_column.too_low', { row: header.row.number });
  return header;
}

/** Whether `wanted` would lead to this header if `headerRow` did not name it. */
export async function isFoundByNames(source: Source, wanted: string[], header: Header): Promise<boolean> {
  try {
    const found = await findHeader(
      { ...source, options: { ...source.options, headerRow: undefined } },
      wanted,
    );
    return found.row === header.row;
  } catch (error) {
    if (error instanceof JobError) return false;
    throw error;
  }
}

/** The likeliest header of a file whose columns are not known yet. */
export async function proposeHeader(source: Source): Promise<Header> {
  const [parsing] = source.parsings;
  if (parsing.fault) throw parsing.fault;
  if (parsing.sample.length === 0) throw emptyFile(source);
  const top = await topHeaders({ ...source, parsings: [parsing] }, (header) => header);
  const header =
    top.find(({ isLog }) => isLog) ??
    namedHeaders(source)?.[0] ??
    top.find(({ header }) => isExportHeader(header)) ??
    guessed(source);
  const fault = unsplitLines(source, header);
  if (fault) throw fault;
  return header;
}

async function topHeaders<T>(source: Source, make: (header: Header) => T): Promise<T[]> {
  const headers: T[] = [];
  for (const parsing of source.parsings) {
    for (const row of parsing.sample.slice(0, TOP_ROWS)) {
      headers.push(make(headerAt(source, parsing, row)));
      // A row may hold a megabyte of names.
      await setImmediate();
      source.options.signal?.throwIfAborted();
    }
  }
  return headers;
}

/** The row that `headerRow` names, as each separator reads it. */
function namedHeaders(source: Source, wantedNames?: string[]): Header[] | undefined {
  const { headerRow } = source.options;
  const [{ sample, fault }] = source.parsings;
  if (headerRow === undefined || sample.length === 0) return undefined;
  if (headerRow === 0) return [letterHeader(source, wantedNames)];
  const headers = source.parsings.flatMap((parsing) =>
    parsing.sample.filter(({ number }) => number === headerRow).map((row) => headerAt(source, parsing, row)),
  );
  if (headers.length > 0) return headers;
  throw fault ?? new JobError('missing_column.blank_row', { ...placeOf(source), row: headerRow });
}

function guessed(source: Source): Header {
  const [parsing] = source.parsings;
  const row = guessHeader(parsing.sample.slice(0, TOP_ROWS));
  return row ? headerAt(source, parsing, row) : letterHeader(source);
}

/** Whether a row that holds every used column is passed over for the next one that does. */
function givesWay(row: Row, later: Row | undefined, top: Header[]): boolean {
  if (!later) return false;
  const text = ({ cells }: Row): string => cells.map(cellText).join();
  // A letterhead, unless it is only the header that a report repeats on each page.
  if (hasContact(row) && text(row) !== text(later)) return true;
  const isNext = top[top.findIndex((header) => header.row === row) + 1]?.row === later;
  return isNext && (isMergedFrom(row.number, later) || (row.marks?.hidden === true && !later.marks?.hidden));
}

function noHeader(source: Source, wanted: string[], best: Candidate | undefined, isNamed: boolean): JobError {
  const [{ sample, fault }] = source.parsings;
  const nearest = best && (isNamed || best.missing.length < wanted.length) ? best : undefined;
  if (!nearest && (fault || sample.length === 0)) return fault ?? emptyFile(source);
  const shown = nearest ?? guessed(source);
  const { number } = shown.row;
  const params = { ...placeOf(source), missing: listNames(nearest?.missing ?? wanted) };
  const found = listNames(shown.header.filter((name) => !isBlank(name)));
  const unsplit = unsplitLines(source, shown);
  if (unsplit) return unsplit;
  if (number === 0)
    return new JobError(`missing_column.${isNamed ? 'letters' : 'no_header'}`, { ...params, found });
  return new JobError(`missing_column.${isNamed ? 'named_row' : 'names'}`, { ...params, row: number, found });
}

/** A spreadsheet that opened a CSV with the wrong separator has put each line into one cell, and saves it quoted. */
function unsplitLines(source: Source, { parsing, row }: Header): JobError | undefined {
  const rows = parsing.sample.filter(({ number }) => number >= row.number).slice(0, TOP_ROWS);
  const lines = rows.map(({ cells: [first = '', ...rest] }) => (rest.every(isBlank) ? cellText(first) : ''));
  const { delimiter } = source.options;
  const isUnsplit = (separator: string): boolean =>
    lines[0]?.includes(separator) === true &&
    lines.filter((line) => line.includes(separator)).length > lines.length / 2;
  // Beside a separator that was given, the others need no quotes to stay in a cell.
  const tried = source.format === 'csv' && delimiter ? [delimiter] : SEPARATORS;
  if (lines.length < 2 || !tried.some(isUnsplit)) return undefined;
  return source.format === 'xlsx'
    ? new JobError('missing_column.one_column', placeOf(source))
    : new JobError('missing_column.quoted_lines');
}
