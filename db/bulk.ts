import { pipeline } from 'node:stream/promises';
import copyStreams from 'pg-copy-streams';
import type { Transaction } from './database.js';

const COPY_SPECIAL = /[\\\t\n\r]/;
const COPY_SPECIALS = new RegExp(COPY_SPECIAL, 'g');
const COPY_ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

export function copyField(text: string | undefined): string {
  if (text === undefined) return '\\N';
  // Looking first halves the time for text that has none.
  return COPY_SPECIAL.test(text)
    ? text.replace(COPY_SPECIALS, (special) => COPY_ESCAPES[special] ?? special)
    : text;
}

/** `lines` are in COPY's text format. Each piece ends with a whole line, so that a failure leaves none broken. */
export async function copyInto(
  tx: Transaction,
  table: string,
  lines: AsyncIterable<string | Buffer> | string[],
): Promise<void> {
  let failure: { error: unknown } | undefined;
  async function* untilFailure(): AsyncGenerator<string | Buffer> {
    try {
      yield* lines;
    } catch (error) {
      // Thrown here, its message would go to Postgres's log as the reason that COPY failed.
      failure = { error };
    }
  }
  await pipeline(untilFailure(), tx.connection.query(copyStreams.from(`copy ${table} from stdin`)));
  if (failure) throw failure.error;
}

/** `fieldsOf` gives a row in COPY's text format. */
export async function* copyLines<Row>(
  batches: AsyncIterable<Row[]>,
  fieldsOf: (row: Row) => string,
): AsyncGenerator<string> {
  for await (const rows of batches) {
    let text = '';
    for (const row of rows) text += `${fieldsOf(row)}\n`;
    yield text;
  }
}

let cursors = 0;

/** Reads a large result a batch at a time. The transaction can run other statements between batches. */
export async function* inBatches<Row extends object>(
  tx: Transaction,
  size: number,
  text: string,
  values: unknown[],
): AsyncGenerator<Row[]> {
  const name = `batches_${++cursors}`;
  await tx.run(`declare ${name} no scroll cursor for ${text}`, values);
  for (;;) {
    const rows = await tx.rows<Row>(`fetch ${size} from ${name}`);
    if (rows.length > 0) yield rows;
    if (rows.length < size) break;
  }
  await tx.run(`close ${name}`);
}

const TEXT_TYPE = 25;
const ARRAY_HEADER_BYTES = 20;

/**
 * A `text[]` parameter in Postgres's binary form, which neither side has to escape. Sending 2,500 small JSON
 * objects takes 3.9 ms this way, and 10.2 ms as pg's own array. Undefined is NULL too.
 *
 * `['ab', null]` becomes these 32-bit integers, with each text's UTF-8 after its length:
 *
 *     1 dimension, 1 (may have NULLs), 25 (text), 2 elements, first index 1,   2 "ab",   -1
 */
export function textArray(texts: (string | null | undefined)[]): Buffer {
  const mostBytes = texts.reduce((sum, text) => sum + 4 + 3 * (text?.length ?? 0), ARRAY_HEADER_BYTES);
  const buffer = Buffer.allocUnsafe(mostBytes);
  let at = 0;
  for (const field of [1, 1, TEXT_TYPE, texts.length, 1]) at = buffer.writeInt32BE(field, at);
  for (const text of texts) {
    const length = typeof text === 'string' ? buffer.write(text, at + 4) : -1;
    at = buffer.writeInt32BE(length, at) + Math.max(length, 0);
  }
  return buffer.subarray(0, at);
}
