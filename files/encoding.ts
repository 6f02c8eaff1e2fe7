import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { JobError } from '../vocabulary/faults.js';
import { isEncodingLabel } from '../vocabulary/spec.js';
import { readBytes, readRange } from './bytes.js';
import type { ReadOptions } from './options.js';

/** WHATWG decodes the bytes that a code page leaves unassigned to these controls, rather than failing. */
const UNASSIGNED = /[\u0080-\u009f]/;

/** A byte order mark decides, then `encoding`; else UTF-8, unless the first `end` bytes are not. */
export async function chooseEncoding(file: FileHandle, options: ReadOptions, end: number): Promise<string> {
  const declared = getBOMEncoding(await readRange(file, 0, 3)) ?? options.encoding;
  if (declared) return declared;
  if (!options.legacyEncoding) return 'utf-8';
  try {
    await checkEncoding(file, 'utf-8', end, options.signal);
    return 'utf-8';
  } catch (error) {
    if (error instanceof JobError) return options.legacyEncoding;
    throw error;
  }
}

/** Throws `unreadable_encoding` unless the first `end` bytes fit. */
export async function checkEncoding(
  file: FileHandle,
  encoding: string,
  end: number,
  signal?: AbortSignal,
): Promise<void> {
  for await (const _text of readText(file, encoding, signal, end));
}

/** The file's text, without its byte order mark. No piece ends inside a character. */
export async function* readText(
  file: FileHandle,
  encoding: string,
  signal?: AbortSignal,
  end = Infinity,
): AsyncGenerator<string> {
  if (!isEncodingLabel(encoding)) throw unreadableEncoding(`"${encoding}" is not the name of an encoding.`);
  const decoder = new TextDecoder(encoding, { fatal: true });
  const isCodePage = !decoder.encoding.startsWith('utf-');
  const misfit = (): JobError =>
    unreadableEncoding(`The file holds text that is not ${decoder.encoding.toUpperCase()}.`);
  const decode = (bytes?: Buffer): string => {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw misfit();
    }
    if (isCodePage && UNASSIGNED.test(text)) throw misfit();
    return text;
  };

  let position = 0;
  for await (const bytes of readBytes(file, 0, end)) {
    signal?.throwIfAborted();
    position += bytes.length;
    yield decode(bytes);
  }
  if (position < end) yield decode();
}

export function unreadableEncoding(cause: string): JobError {
  return new JobError(
    'unreadable_encoding',
    `${cause} Save it from Excel as "CSV UTF-8" or as a workbook (.xlsx), or choose its encoding ` +
      '(windows-874 for Thai Excel\'s plain "CSV"). An administrator can set LEGACY_ENCODING for all such files.',
  );
}
