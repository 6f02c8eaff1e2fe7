import { cellText, type Row } from '../rules/table.js';
import { JobError } from '../vocabulary/faults.js';

/** Unless it is named, the header is among this many rows, as a spreadsheet numbers them. */
export const HEADER_ROWS = 20;
/** The rows that show where the header is, and which separator parts the cells. */
export const TOP_ROWS = HEADER_ROWS + 10;
export const SAMPLE_ROWS = 500;
/** A sample of very long rows has fewer. */
const SAMPLE_LENGTH = 4 * 1024 ** 2;

/** One way to cut the file into rows. It holds nothing open unless it is being iterated. */
export interface Parsing {
  /** The first rows that are not blank: the top ones, and then those from a named header on. */
  sample: Row[];
  /** What cut the sample short. With another separator, it may be no fault at all. */
  fault?: JobError;
  /** Every row that is not blank, from the top. */
  read: () => AsyncIterable<Row[]>;
}

export async function takeSample(read: Parsing['read'], headerRow = 0): Promise<Parsing> {
  const sample: Row[] = [];
  let length = 0;
  try {
    for await (const batch of read()) {
      for (const row of batch) {
        if (sample.length >= TOP_ROWS && row.number < headerRow) continue;
        length += lengthOf(row);
        if (sample.push(row) === TOP_ROWS + SAMPLE_ROWS || length > SAMPLE_LENGTH) return { sample, read };
      }
    }
    return { sample, read };
  } catch (error) {
    if (!(error instanceof JobError) || error.code === 'unreadable_encoding') throw error;
    return { sample, read, fault: error };
  }
}

export function lengthOf({ cells }: Row): number {
  return cells.reduce<number>((sum, cell) => sum + cellText(cell).length + 1, 0);
}

/** The right separator cuts many rows into the same number of cells. */
export function likeliestFirst(parsings: Parsing[], headerRow = 0): [Parsing, ...Parsing[]] {
  const scored = parsings.map((parsing) => {
    const below = parsing.sample.filter(({ number }) => number >= headerRow);
    const rows = (below.length > 0 ? below : parsing.sample).slice(0, TOP_ROWS);
    const widths = rows.map((row) => row.cells.length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    // A quote fault shows that this separator stands before a quote, which speaks a little for it.
    const hasTripped = parsing.fault !== undefined && rows.length < TOP_ROWS;
    return { parsing, score: widths.length + alike + (hasTripped ? 0.5 : 0), width: Math.max(0, ...widths) };
  });
  scored.sort((a, b) => b.score - a.score || b.width - a.width);
  return scored.map(({ parsing }) => parsing) as [Parsing, ...Parsing[]];
}
