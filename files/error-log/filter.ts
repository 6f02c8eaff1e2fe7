import { pipeline, type Readable } from 'node:stream';
import { parse } from 'csv-parse';
import { stringify } from 'csv-stringify';

/** The error log with only the rows that someone can correct. Its cells stay as they are, apostrophes and all. */
export function withoutNoMatch(errorLog: Readable): Readable {
  return pipeline(
    errorLog,
    parse({ bom: true, relax_column_count: true, relax_quotes: true }),
    dropNoMatch,
    stringify({ bom: true, record_delimiter: '\r\n', quoted_match: /[\r\n;\t]/ }),
    // The stream that is returned fails with the same error.
    () => {},
  );
}

async function* dropNoMatch(records: AsyncIterable<string[]>): AsyncGenerator<string[]> {
  let reasonAt: number | undefined;
  for await (const record of records) {
    reasonAt ??= record.lastIndexOf('import_reason');
    if (record[reasonAt] !== 'no_match') yield record;
  }
}
