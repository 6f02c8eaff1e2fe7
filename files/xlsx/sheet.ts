import { setImmediate } from 'node:timers/promises';
import type { Cell, Row } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { MAX_FILE_BYTES, MAX_ROW_BYTES, rowTooLong } from '../limits.js';
import { damaged } from '../zip.js';
import { type FirstPass, firstPass } from './first-pass.js';
import { MergeFiller } from './merges.js';
import { SharedStrings } from './shared-strings.js';
import { type ParsedRow, SheetParser } from './sheet-parser.js';
import type { Workbook } from './workbook.js';
import { parseXml } from './xml.js';

const BATCH_BYTES = 64 * 1024;

/** Reads the chosen sheet's rows that are not blank, each ending at its last value, as often as it is called. */
export function sheetReader(workbook: Workbook, signal?: AbortSignal): () => AsyncGenerator<Row[]> {
  let known: FirstPass | undefined;
  return async function* () {
    const { sheetPart, stringsPart, calculated } = workbook;
    if (!sheetPart) throw damaged();
    known ??= await firstPass(sheetPart, calculated, signal);
    const parser = new SheetParser(workbook, known.hasPlaceholders);
    const filler = new MergeFiller(known.merges);
    const strings = new SharedStrings(stringsPart, signal);
    const inBatches = createBatcher(signal);
    try {
      for await (const _pause of parseXml(sheetPart, parser, signal)) {
        await strings.loadThrough(parser.lastShared);
        yield* inBatches(completeRows(parser.rows.splice(0), strings, filler));
      }
      yield* inBatches(filler.absentRows(Infinity));
      await strings.verify();
    } finally {
      await strings.close();
    }
  };
}

function* completeRows(rows: ParsedRow[], strings: SharedStrings, filler: MergeFiller): Generator<Row> {
  for (const parsed of rows) {
    yield* filler.absentRows(parsed.number);
    yield filler.fill(resolve(parsed, strings));
  }
}

function resolve({ number, isHidden, cells: parsed }: ParsedRow, strings: SharedStrings): Row {
  let length = 0;
  const cells = parsed.map((value): Cell => {
    const cell = typeof value === 'object' && 'index' in value ? strings.get(value.index) : value;
    if (cell === undefined) throw damaged(number);
    if (typeof cell === 'string') length += cell.length;
    if (length > MAX_ROW_BYTES) throw rowTooLong(number);
    return cell;
  });
  return isHidden ? { number, cells, marks: { hidden: true } } : { number, cells };
}

/** A few bytes of XML can name a long shared string over and over, or merge it over every row. */
function createBatcher(signal: AbortSignal | undefined): (rows: Iterable<Row>) => AsyncGenerator<Row[]> {
  let totalBytes = 0;
  return async function* (rows) {
    let batch: Row[] = [];
    let batchBytes = 0;
    for (const row of rows) {
      const { cells } = row;
      let bytes = cells.length;
      for (const cell of cells) bytes += typeof cell === 'string' ? Buffer.byteLength(cell) : 0;
      if (bytes > MAX_ROW_BYTES) throw rowTooLong(row.number);
      totalBytes += bytes;
      if (totalBytes > MAX_FILE_BYTES) throw new JobError('file_too_large.unzipped');
      while (cells.length > 0 && isBlank(cells.at(-1))) cells.pop();
      if (cells.length > 0) batch.push(row);
      batchBytes += bytes;
      if (batchBytes < BATCH_BYTES) continue;
      if (batch.length > 0) yield batch;
      batch = [];
      batchBytes = 0;
      await setImmediate();
      signal?.throwIfAborted();
    }
    if (batch.length > 0) yield batch;
    await setImmediate();
  };
}
