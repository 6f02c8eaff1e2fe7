import type { FileHandle } from 'node:fs/promises';
import type { ReadOptions } from '../../files/options.js';
import {
  dataRows,
  emptyFile,
  HEADER_ROWS,
  onlyHeader,
  openSource,
  type Parsing,
  placeOf,
  type Source,
} from '../../files/source.js';
import type { Cell, Row } from '../../rules/table.js';
import { isOnlyIds, type ListedId, textOf, userIdsIn } from '../../rules/user-ids.js';
import { JobError } from '../../vocabulary/faults.js';
import { findIdHeader } from './rules/id-heading.js';
import { createIdReader } from './rules/id-rows.js';

const LINE_END = /[\r\n]/;
const SEPARATOR = /[\r\n,;\t|]/;

/** A quote that opens no cell of a table, but is part of a line. */
class StrayQuote extends Error {}

/**
 * Gives `use` the file's ids, and what stands in the place of one. If a stray quote turns up, `use` fails and
 * is called once more, with each line as a row.
 */
export async function withListedIds<T>(
  file: FileHandle,
  options: ReadOptions,
  use: (batches: AsyncIterable<ListedId[]>) => Promise<T>,
): Promise<T> {
  try {
    return await use(await openIds(file, options));
  } catch (error) {
    const isJson = error instanceof JobError && error.fault.code === 'malformed_file.json';
    if (!isJson && !(error instanceof StrayQuote)) throw error;
    return use(await openIds(file, { ...options, quotes: false }));
  }
}

async function openIds(file: FileHandle, options: ReadOptions): Promise<AsyncIterable<ListedId[]>> {
  const source = await openSource(file, options);
  const watchesQuotes = source.format === 'csv' && options.quotes !== false;
  for (const found of likeliestParsings(source)) {
    const parsing = watchesQuotes ? { ...found, read: () => failingOnStrayQuote(found.read()) } : found;
    const column = await findColumn(parsing, options.headerRow ?? 0);
    if (column === undefined) continue;

    const top = parsing.sample.slice(0, HEADER_ROWS);
    const headerRow = options.headerRow ?? findIdHeader(top, column);
    const isPasted = options.headerRow === 0;
    const read = createIdReader({ sample: parsing.sample, headerRow, column, isPasted });
    return readIds(dataRows(source, parsing, headerRow + 1), read);
  }
  throw noIds(source, options);
}

/** The one that cuts the first ids out most cleanly; or, if the first rows show no id, all of them. */
function likeliestParsings({ parsings }: Source): Parsing[] {
  const rowsWith = ({ sample }: Parsing, holds: (cell: Cell) => boolean): number =>
    sample.filter(({ cells }) => cells.some(holds)).length;
  const ranked = parsings.toSorted((a, b) => rowsWith(b, isId) - rowsWith(a, isId));
  return ranked[0] && rowsWith(ranked[0], mentionsId) > 0 ? [ranked[0]] : ranked;
}

function isId(cell: Cell): boolean {
  return isOnlyIds(textOf(cell));
}

function mentionsId(cell: Cell): boolean {
  return userIdsIn(textOf(cell)).length > 0;
}

/** The first column in which an id stands alone, else the first that holds one beside other text. */
async function findColumn({ sample, read }: Parsing, headerRow: number): Promise<number | undefined> {
  const isOneColumn = sample.every(({ cells }) => cells.length === 1);
  let [alone, mentioned] = [Infinity, Infinity];
  for await (const batch of read()) {
    for (const { number, cells } of batch) {
      if (number <= headerRow) continue;
      for (let index = 0; index < Math.min(cells.length, alone); index++) {
        const cell = cells[index] ?? '';
        if (!mentionsId(cell)) continue;
        if (isId(cell)) alone = index;
        else mentioned = Math.min(mentioned, index);
      }
      if (alone === 0 || (isOneColumn && mentioned === 0)) return 0;
    }
  }
  return [alone, mentioned].find(Number.isFinite);
}

async function* readIds(
  batches: AsyncIterable<Row[]>,
  read: (row: Row, into: ListedId[]) => void,
): AsyncGenerator<ListedId[]> {
  for await (const rows of batches) {
    const ids: ListedId[] = [];
    for (const row of rows) read(row, ids);
    yield ids;
  }
}

/** One stray quote breaks the file. Two make a single cell of all the lines between them. */
async function* failingOnStrayQuote(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  try {
    for await (const rows of batches) {
      if (rows.some(({ cells }) => cells.some(swallowsRows))) throw new StrayQuote();
      yield rows;
    }
  } catch (error) {
    throw error instanceof JobError && error.code === 'malformed_file' ? new StrayQuote() : error;
  }
}

/** An address may run over several lines. A list's line does not, and no cell holds an id between separators. */
function swallowsRows(cell: Cell, _: number, cells: Cell[]): boolean {
  if (typeof cell !== 'string' || !SEPARATOR.test(cell)) return false;
  const hasLines = LINE_END.test(cell);
  if (hasLines && (cells.length === 1 || userIdsIn(cell).length > 1)) return true;
  return cell.split(SEPARATOR).some(isOnlyIds);
}

function noIds(source: Source, { headerRow }: ReadOptions): JobError {
  const { sample } = source.parsings[0];
  const last = sample.at(-1);
  if (!last) return emptyFile(source);
  if (last.number <= (headerRow ?? findIdHeader(sample.slice(0, HEADER_ROWS), 0))) return onlyHeader(source);
  return new JobError('missing_column.user_id', placeOf(source));
}
