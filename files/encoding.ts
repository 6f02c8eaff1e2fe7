import { isAscii, isUtf8 } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { JobError } from '../vocabulary/faults.js';
import { isEncodingLabel } from '../vocabulary/spec.js';
import { clip } from '../words/quoting.js';
import { readBytes, readRange } from './bytes.js';
import { countLineEnds } from './csv/dialect.js';
import type { ReadOptions } from './options.js';

/** WHATWG decodes the bytes that a code page leaves unassigned to these controls, rather than failing. */
const UNASSIGNED = /[\u0080-\u009f]/g;
/** Stands for bytes that do not fit the encoding. */
export const MISFIT = '\ufffd';
/** 4 MiB. Pieces of plain ASCII do not count, as they read alike in every encoding. */
const SAMPLE_PIECES = 64;

/** A byte order mark decides, then `encoding`. Else it is UTF-8 or `legacyEncoding`, by the first `end` bytes. */
export async function chooseEncoding(file: FileHandle, options: ReadOptions, end: number): Promise<string> {
  const declared = getBOMEncoding(await readRange(file, 0, 3)) ?? options.encoding;
  if (declared || !options.legacyEncoding) return declared ?? 'utf-8';
  const pieces: Buffer[] = [];
  for await (const bytes of readBytes(file, 0, end)) {
    options.signal?.throwIfAborted();
    if (!isAscii(bytes) && pieces.push(bytes) === SAMPLE_PIECES) break;
  }
  const sample = Buffer.concat(pieces);
  if (isUtf8(sample)) return 'utf-8';
  // A file that is mostly UTF-8 must be refused at its stray byte: a code page would garble all of it.
  const characters = sample.toString().replace(/\p{ASCII}+/gu, '');
  return characters.replaceAll(MISFIT, '').length > 0.75 * characters.length
    ? 'utf-8'
    : options.legacyEncoding;
}

/** The file's text, without its byte order mark. No piece ends inside a character. */
export async function* readText(
  file: FileHandle,
  encoding: string,
  signal?: AbortSignal,
  end = Infinity,
): AsyncGenerator<string> {
  if (!isEncodingLabel(encoding)) throw new JobError('unreadable_encoding.unknown', { name: clip(encoding) });
  let length = 0;
  for await (const text of decode(file, encoding, { fatal: true, signal, end })) {
    if (text === undefined) {
      const { line } = await findMisfit(readDamagedText(file, encoding, signal, end), length);
      const name = new TextDecoder(encoding).encoding.toUpperCase();
      throw new JobError('unreadable_encoding.misfit', { encoding: name, line });
    }
    length += text.length;
    yield text;
  }
}

/** As `readText`, but what does not fit becomes `MISFIT`. */
export async function* readDamagedText(
  file: FileHandle,
  encoding: string,
  signal: AbortSignal | undefined,
  end: number,
): AsyncGenerator<string> {
  for await (const text of decode(file, encoding, { fatal: false, signal, end })) yield text ?? '';
}

/** The line of the first misfit after the first `from` characters, and the text that stands round it there. */
export async function findMisfit(
  pieces: AsyncIterable<string>,
  from = 0,
): Promise<{ line: number; before: string; after: string }> {
  let line = 1;
  let offset = 0;
  let last = '';
  for await (const text of pieces) {
    const at = text.indexOf(MISFIT, from - offset);
    const passed = at < 0 ? text : text.slice(0, at);
    // A CRLF may lie across two pieces.
    line += countLineEnds(last + passed) - countLineEnds(last);
    if (at >= 0) return { line, before: passed, after: text.slice(at) };
    offset += text.length;
    last = text.at(-1) ?? last;
  }
  return { line, before: '', after: '' };
}

/** If `fatal`, gives nothing for a piece that does not fit. */
async function* decode(
  file: FileHandle,
  encoding: string,
  { fatal, signal, end }: { fatal: boolean; signal?: AbortSignal; end: number },
): AsyncGenerator<string | undefined> {
  const decoder = new TextDecoder(encoding, { fatal });
  const isCodePage = !decoder.encoding.startsWith('utf-');
  const piece = (bytes?: Buffer): string | undefined => {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      return undefined;
    }
    if (!isCodePage || text.search(UNASSIGNED) < 0) return text;
    return fatal ? undefined : text.replace(UNASSIGNED, MISFIT);
  };

  let position = 0;
  for await (const bytes of readBytes(file, 0, end)) {
    signal?.throwIfAborted();
    position += bytes.length;
    yield piece(bytes);
  }
  if (position < end) yield piece();
}
