import type { FileHandle } from 'node:fs/promises';
import { findMisfit, MISFIT, readDamagedText } from './encoding.js';
import { PREVIEW_BYTES } from './limits.js';

const COMMON = ['utf-8', 'windows-874', 'windows-1252', 'shift_jis', 'big5', 'gbk', 'euc-kr', 'utf-16le'];
const LINES = 3;
const CHARACTERS_BEFORE = 30;
const CHARACTERS = 90;
const NOT_ASCII = /[^\0-\x7f]/;
const LINE_ENDS = /[\r\n]+/;
/** An encoding is still offered with this many bad characters, if they are at most one in 50 beyond ASCII. */
const MOST_STRAYS = 50;
const CHARACTERS_A_STRAY = 50;

interface EncodingSample {
  encoding: string;
  lines: string[];
  /** The first of the few lines that do not fit. The file can be read once they are corrected. */
  misfit?: { line: number; text: string };
}

/** For a person to choose from: each common encoding that fits, with the first lines that tell them apart. */
export async function sampleEncodings(file: FileHandle, signal?: AbortSignal): Promise<EncodingSample[]> {
  const samples: EncodingSample[] = [];
  for (const encoding of COMMON) {
    const read = (): AsyncIterable<string> => readDamagedText(file, encoding, signal, PREVIEW_BYTES);
    const fit = await tryOn(read());
    if (!fit) continue;
    const misfit = fit.misfits > 0 && { misfit: await firstMisfit(read()) };
    samples.push({ encoding, lines: fit.lines.map(excerpt), ...misfit });
  }
  return samples.sort((a, b) => Number('misfit' in a) - Number('misfit' in b));
}

/** Reads to the end, since any bytes may rule the encoding out. Nothing if they do, or the text is no table. */
async function tryOn(
  pieces: AsyncIterable<string>,
): Promise<{ lines: string[]; misfits: number } | undefined> {
  let first: string[] | undefined;
  const telling: string[] = [];
  let misfits = 0;
  let beyondAscii = 0;
  for await (const piece of pieces) {
    misfits += piece.split(MISFIT).length - 1;
    if (misfits > MOST_STRAYS) return undefined;
    if (beyondAscii < MOST_STRAYS * CHARACTERS_A_STRAY)
      beyondAscii += piece.replace(/[\0-\x7f]+/g, '').length;
    if (telling.length >= LINES || (first && !NOT_ASCII.test(piece))) continue;
    const lines = piece.split(LINE_ENDS);
    if (!first && (lines.length === 1 || piece.includes('\n\0'))) return undefined;
    first ??= lines;
    telling.push(...lines.filter((line) => NOT_ASCII.test(line)).slice(0, LINES));
  }
  // Even a short file may have one.
  const strays = beyondAscii > 2 ? Math.max(1, beyondAscii / CHARACTERS_A_STRAY) : 0;
  if (!first || misfits > strays) return undefined;
  return { lines: (telling.length > 0 ? telling : first).slice(0, LINES), misfits };
}

async function firstMisfit(pieces: AsyncIterable<string>): Promise<EncodingSample['misfit']> {
  const { line, before, after } = await findMisfit(pieces);
  const start = before.slice(-CHARACTERS_BEFORE).split(LINE_ENDS).at(-1);
  return { line, text: `${start}${after.slice(0, CHARACTERS - CHARACTERS_BEFORE).split(LINE_ENDS)[0]}` };
}

function excerpt(line: string): string {
  const start = Math.max(0, line.search(NOT_ASCII) - CHARACTERS_BEFORE);
  return line.slice(start, start + CHARACTERS);
}
