import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import type { Row } from '../../rules/table.js';
import { endsLine } from './line-ends.js';
import { type ParsedCell, RowBuilder } from './row-builder.js';
import { spellSpaces } from './wide-spaces.js';

interface Dialect {
  separator: string;
  quotes?: false;
  /** The line of the file that row 1 is on. */
  firstLine: number;
}

/**
 * Rows that are not blank, a batch for each piece of text. Those before a fault come out before it.
 * A last row without a line end is marked `cutOff`: only the header can tell whether it is whole.
 */
export async function* readRows(
  pieces: AsyncIterable<string>,
  { separator, quotes, firstLine }: Dialect,
): AsyncGenerator<Row[]> {
  // Each cell is a record, so "a,b\nc" gives "a," then "b\n" then "c". Given rows, the parser builds an Error for
  // each one that is not as wide as the first: 29 µs for six cells, against 3.1 µs. This way any row takes 4.3 µs.
  const parser = parse({
    record_delimiter: ['\r\n', '\n', '\r', spellSpaces(separator)],
    ignore_last_delimiters: 1,
    raw: true,
    quote: quotes ?? '"',
    // Together, these keep a quote inside a cell as text and still refuse text after a closing quote.
    relax_quotes: true,
    trim: true,
  });
  const builder = new RowBuilder(firstLine);
  parser.on('data', (cell: ParsedCell) => builder.add(cell));
  const outcome = finished(parser).catch((error: unknown) => error);
  // A stream that does not flow yet would drop the cells before a fault.
  await once(parser, 'resume');

  function* batch(error: unknown): Generator<Row[]> {
    const rows = builder.rows.splice(0);
    if (rows.length > 0) yield rows;
    if (builder.fault) throw builder.fault;
    if (error) throw error instanceof CsvError ? builder.quoteFault(error) : error;
  }

  try {
    let last = '\n';
    for await (const text of pieces) {
      last = text.at(-1) ?? last;
      const error = await new Promise((done) => parser.write(spellSpaces(text), done));
      builder.endPiece(text);
      yield* batch(error);
    }
    parser.end(endsLine(last) ? '' : '\n');
    const error = await outcome;
    if (!error && !endsLine(last)) builder.markCutOff();
    yield* batch(error);
  } finally {
    parser.destroy();
  }
}
