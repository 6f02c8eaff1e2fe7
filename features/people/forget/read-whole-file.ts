// Reads all of a file, for a search: every sheet, every row, and what is no cell at all.
import type { FileHandle } from 'node:fs/promises';
import { readRange } from '../../../files/bytes.js';
import { readDamagedText } from '../../../files/encoding.js';
import { detectFormat, isZip } from '../../../files/format.js';
import type { ReadOptions } from '../../../files/options.js';
import { openSource } from '../../../files/source.js';
import { sheetReader } from '../../../files/xlsx/sheet.js';
import { openWorkbook } from '../../../files/xlsx/workbook.js';
import { openZip } from '../../../files/zip.js';
import type { Row } from '../../../rules/table.js';
import { JobError } from '../../../vocabulary/faults.js';

/** Longer than any key, so that one which lies across two pieces is whole in one of them. */
const OVERLAP = 400;
const SHEET_OR_LOOK = /(?:^|\/)(?:worksheets\/[^/]+\.xml|styles\.xml|theme\/.*|media\/.*)$/;

export interface Searcher {
  /** Gives what is to see the rows of one table. */
  table(): (rows: Row[]) => void;
  /** Sees text that is in no table, such as a cell's comment, or a CSV that no job could read. */
  text(text: string): void;
}

/** `parsings` are the ways in which jobs have read the file. Throws a JobError if some of it cannot be searched. */
export async function searchFile(
  file: FileHandle,
  parsings: ReadOptions[],
  searcher: Searcher,
): Promise<void> {
  if (isZip(await readRange(file, 0, 4))) return searchWorkbook(file, parsings[0]?.signal, searcher);
  for (const options of parsings) {
    try {
      const {
        parsings: [likeliest],
      } = await openSource(file, options);
      const see = searcher.table();
      for await (const rows of likeliest.read()) see(rows);
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      await detectFormat(file, { encoding: 'utf-8' });
      await searchDamagedText(file, options, searcher);
    }
  }
}

async function searchWorkbook(
  file: FileHandle,
  signal: AbortSignal | undefined,
  searcher: Searcher,
): Promise<void> {
  for (const sheet of (await openWorkbook(file, { signal })).sheets) {
    const see = searcher.table();
    for await (const rows of sheetReader(await openWorkbook(file, { sheet, signal }), signal)()) see(rows);
  }
  // Comments, links, pivot tables, and the texts of cells that were deleted.
  for (const [name, part] of await openZip(file)) {
    if (!SHEET_OR_LOOK.test(name)) await searchText(decoded(part.read(), signal), searcher);
  }
}

async function* decoded(pieces: AsyncIterable<Buffer>, signal?: AbortSignal): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const bytes of pieces) {
    signal?.throwIfAborted();
    yield decoder.decode(bytes, { stream: true });
  }
}

async function searchDamagedText(file: FileHandle, options: ReadOptions, searcher: Searcher): Promise<void> {
  const { encoding, legacyEncoding, signal } = options;
  for (const label of new Set([encoding, legacyEncoding, 'utf-8', 'utf-16le', 'utf-16be'])) {
    if (label) await searchText(readDamagedText(file, label, signal, Infinity), searcher);
  }
}

async function searchText(pieces: AsyncIterable<string>, searcher: Searcher): Promise<void> {
  let rest = '';
  for await (const piece of pieces) {
    searcher.text(rest + piece);
    rest = (rest + piece).slice(-OVERLAP);
  }
}
