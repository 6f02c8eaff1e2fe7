import type { FileHandle } from 'node:fs/promises';
import type { Cell, Row } from '../rules/table.js';
import { cleanText, isBlank } from '../rules/text.js';
import { JobError } from '../vocabulary/faults.js';
import type { ReadOptions } from './options.js';
import {
  dataRows,
  emptyFile,
  HEADER_ROWS,
  openSource,
  otherSheetsHint,
  type Reading,
  type Source,
  subject,
} from './source.js';

export interface IdRow {
  number: number;
  text: string;
}

type IdTest = (text: string) => boolean;

/** What people call the column, once spaces and punctuation are gone. */
const ID_HEADING = /^(?:line|ไลน์)?(?:user|friend|member|customer)?(?:u?ids?|ไอดี)$|^(?:รหัส|ไอดี)|^ユーザーid$/i;
/** A try at an id: it begins like one or is about as long, or it is a phone or an email address. */
const MISTYPED_ID = /^u[0-9a-f]{3}|^u\d|[0-9a-f]{12}|[0-9a-z]{28}|^\+?\d[\d -]{7,}$|\S@\S/i;
const JUDGED_LENGTH = 100;

/** Streams the first column that has any id, from a file with or without a header. */
export async function openIdColumn(
  file: FileHandle,
  isId: IdTest,
  options: ReadOptions,
): Promise<AsyncIterable<IdRow[]>> {
  const source = await openSource(file, options);
  const holdsId = (cell: Cell): boolean => isId(textOf(cell));
  const idRows = ({ sample }: Reading): number => sample.filter((row) => row.cells.some(holdsId)).length;

  let fault: JobError | undefined;
  for (const reading of source.readings.toSorted((a, b) => idRows(b) - idRows(a))) {
    let column: number;
    try {
      column = await firstColumn(reading, holdsId);
    } catch (error) {
      // Another separator may read the file well, unless this one has already shown ids.
      if (!(error instanceof JobError) || idRows(reading) > 0) throw error;
      if (reading === source.readings[0]) fault = error;
      continue;
    }
    if (column >= 0) return readColumn(source, reading, column, firstDataRow(reading.sample, column, isId));
  }
  if (fault) throw fault;
  const [first, second] = source.readings[0].sample;
  if (!first) throw emptyFile(source);
  if (!second && first.cells.some(isIdHeading)) throw emptyFile(source, 'has no rows below its header');
  throw new JobError(
    'missing_column',
    `${subject(source)} holds no LINE user id. An id is a "U" and 32 digits or letters from a to f; ` +
      `it is not the LINE ID that people search by. Put one id in each row.${otherSheetsHint(source)}`,
  );
}

function textOf(cell: Cell | undefined): string {
  return cleanText(String(cell ?? ''));
}

function isIdHeading(cell: Cell | undefined): boolean {
  return ID_HEADING.test(textOf(cell).replace(/[\s_.:-]/g, ''));
}

/** Reads on for as long as a column further left could still turn out to hold an id. */
async function firstColumn(reading: Reading, holdsId: (cell: Cell) => boolean): Promise<number> {
  let first = Infinity;
  for await (const batch of reading.read()) {
    for (const { cells } of batch) {
      const found = cells.findIndex((cell, index) => index < first && holdsId(cell));
      if (found === 0) return 0;
      if (found > 0) first = found;
    }
  }
  return first === Infinity ? -1 : first;
}

/** In doubt a row is data: then it is reported, not lost. */
function firstDataRow(sample: Row[], column: number, isId: IdTest): number {
  const top = sample.slice(0, HEADER_ROWS);
  const text = (row: Row): string => textOf(row.cells[column]).slice(0, JUDGED_LENGTH);
  const above = (rows: Row[], isData: IdTest): Row[] => {
    const index = rows.findIndex((row) => isData(text(row)));
    return index < 0 ? rows : rows.slice(0, index);
  };

  const aboveIds = above(top, isId);
  const named = aboveIds.findLast((row) => isIdHeading(row.cells[column]));
  if (named) return named.number + 1;

  const width = (row: Row): number => row.cells.filter((cell) => !isBlank(cell)).length;
  // A row with several values and none in this column is a friend without an id.
  const headings = above(aboveIds, (cell) => MISTYPED_ID.test(cell)).filter(
    (row) => text(row) !== '' || width(row) === 1,
  );
  // A title is narrower than the header, or has an empty row below it.
  const weight = (row: Row): number =>
    width(row) - (top.some(({ number }) => number === row.number + 1) ? 0 : 0.5);
  const header = headings.toSorted((a, b) => weight(b) - weight(a))[0];
  return header ? header.number + 1 : 1;
}

async function* readColumn(
  source: Source,
  reading: Reading,
  column: number,
  first: number,
): AsyncGenerator<IdRow[]> {
  for await (const batch of dataRows(source, reading, first)) {
    yield batch.map(({ number, cells }) => ({ number, text: textOf(cells[column]) }));
  }
}
