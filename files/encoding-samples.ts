import type { FileHandle } from 'node:fs/promises';
import { PREVIEW_BYTES } from '../storage/preview-copies.js';
import { JobError } from '../vocabulary/faults.js';
import { readText } from './encoding.js';

const COMMON = ['utf-8', 'windows-874', 'windows-1252', 'shift_jis', 'big5', 'gbk', 'euc-kr', 'utf-16le'];
const LINES = 3;
const CHARACTERS_BEFORE = 30;
const CHARACTERS = 90;
const NOT_ASCII = /[^\0-\x7f]/;

interface EncodingSample {
  encoding: string;
  lines: string[];
}

/** For a person to choose from: each common encoding that fits, with the first lines that tell them apart. */
export async function sampleEncodings(file: FileHandle): Promise<EncodingSample[]> {
  const samples: EncodingSample[] = [];
  for (const encoding of COMMON) {
    try {
      const lines = await tellingLines(readText(file, encoding, undefined, PREVIEW_BYTES));
      if (lines.length > 0) samples.push({ encoding, lines });
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
    }
  }
  return samples;
}

/** Reads to the end, since any byte may rule the encoding out. None if the text is no table at all. */
async function tellingLines(pieces: AsyncIterable<string>): Promise<string[]> {
  let first: string[] | undefined;
  const telling: string[] = [];
  for await (const piece of pieces) {
    if (telling.length >= LINES) continue;
    const lines = piece.split(/[\r\n]+/);
    if (!first && (lines.length === 1 || piece.includes('\n\0'))) return [];
    first ??= lines;
    telling.push(...lines.filter((line) => NOT_ASCII.test(line)).slice(0, LINES));
  }
  return (telling.length > 0 ? telling : (first ?? [])).slice(0, LINES).map((line) => {
    const start = Math.max(0, line.search(NOT_ASCII) - CHARACTERS_BEFORE);
    return line.slice(start, start + CHARACTERS);
  });
}
