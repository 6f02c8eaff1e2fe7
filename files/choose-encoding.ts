import { isAscii } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { readBytes, readRange } from './bytes.js';
import type { ReadOptions } from './options.js';

const EVIDENCE_BYTES = 64 * 1024;
const SPACE = 0x20;

/** A byte order mark decides, then `encoding`. Else it is UTF-8 or `legacyEncoding`, by the first `end` bytes. */
export async function chooseEncoding(file: FileHandle, options: ReadOptions, end: number): Promise<string> {
  const declared = getBOMEncoding(await readRange(file, 0, 3)) ?? options.encoding;
  const legacy = options.legacyEncoding && normalizeEncoding(options.legacyEncoding);
  if (declared || !legacy) return declared ?? 'utf-8';

  const evidence = await bytesBeyondAscii(file, end, options.signal);
  // Loaded here, as its models cost every process a tenth of a second.
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(evidence, {
    includeEncodings: ['utf-8', legacy],
    noMatchEncoding: legacy,
  });
  return encoding === 'utf-8' || isDamagedUtf8(evidence) ? 'utf-8' : legacy;
}

/** Only these tell encodings apart, and they may come late. Each run keeps the next byte, which may end it. */
async function bytesBeyondAscii(file: FileHandle, end: number, signal?: AbortSignal): Promise<Buffer> {
  const kept: number[] = [];
  const isInRun = (): boolean => (kept.at(-1) ?? 0) > 0x7f;
  for await (const bytes of readBytes(file, 0, end)) {
    signal?.throwIfAborted();
    if (!isInRun() && isAscii(bytes)) continue;
    for (const byte of bytes) if (byte > 0x7f || isInRun()) kept.push(byte);
    if (kept.length >= EVIDENCE_BYTES) return Buffer.from(kept);
  }
  // The detector would excuse a character that the end of the file leaves unfinished.
  return Buffer.from(kept.length > 0 ? [...kept, SPACE, SPACE, SPACE] : []);
}

/** For one stray byte, a code page would garble the whole file. As UTF-8, it is refused at that byte's line. */
function isDamagedUtf8(evidence: Buffer): boolean {
  const characters = evidence.toString().replace(/\p{ASCII}/gu, '');
  const whole = characters.replaceAll('\ufffd', '').length;
  return whole > 3 * (characters.length - whole);
}
