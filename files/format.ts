import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { JobError } from '../vocabulary/faults.js';
import { readRange } from './bytes.js';
import { unreadableEncoding } from './encoding.js';
import type { ReadOptions } from './options.js';

export type Format = 'csv' | 'xlsx';

const HEAD_BYTES = 4096;
const ZIP = /^504b(0304|0506)/;
/** Microsoft's old container, which holds both an .xls and a locked .xlsx. */
const COMPOUND_FILE = /^d0cf11e0a1b11ae1/;
const BINARY_KINDS: [hex: RegExp, kind: string][] = [
  [/^255044462d/, 'a PDF'],
  [/^(89504e47|ffd8ff|474946383[79]61)/, 'a picture'],
  [/^(1f8b08|377abcaf271c|526172211a07)/, 'a compressed archive'],
];
const TEXT_KINDS: [start: RegExp, kind: string][] = [
  [/^<(\?xml|\?mso-application|workbook\b)/i, 'an XML document'],
  [
    /^(<(!doctype html|!--|(html|head|meta|body|table|style|div)[\s>])|mime-version:)/i,
    'a web page (HTML), whatever its name says',
  ],
  [/^\{\\rtf/, 'a Rich Text document'],
];

/** Tells the format by content, and refuses by name what people mistake for a table. */
export async function detectFormat(file: FileHandle, options: ReadOptions): Promise<Format> {
  const head = await readRange(file, 0, HEAD_BYTES);
  const hex = head.toString('hex', 0, 8);
  if (ZIP.test(hex)) return 'xlsx';
  if (COMPOUND_FILE.test(hex)) throw await compoundFileError(file, head);

  const text = legacyHookDecode(head).trimStart();
  const other =
    BINARY_KINDS.find(([start]) => start.test(hex)) ?? TEXT_KINDS.find(([start]) => start.test(text));
  if (other) throw notATable(other[1]);

  // UTF-16 without its mark can pass for UTF-8 with NULs, and its Thai would be stored garbled.
  if (!options.encoding && !getBOMEncoding(head) && /^[^\n]*\0/.test(text) && /(?:[^\0]\0){4}/.test(text)) {
    throw unreadableEncoding(
      'The file is not UTF-8 text. It may be UTF-16 (utf-16le) without a byte order mark.',
    );
  }
  return 'csv';
}

export function notATable(kind: string): JobError {
  return new JobError(
    'malformed_file',
    `The file is ${kind}, which cannot be imported. Open or export the table in a spreadsheet program, ` +
      'save it as an Excel workbook (.xlsx) or as "CSV UTF-8", and import that.',
  );
}

async function compoundFileError(file: FileHandle, head: Buffer): Promise<JobError> {
  const hasHeader = head.length >= 512;
  const directoryAt = hasHeader ? (head.readUInt32LE(48) + 1) * (head[30] === 12 ? 4096 : 512) : 0;
  const directory = await readRange(file, directoryAt, directoryAt + HEAD_BYTES);
  const holds = (name: string): boolean => directory.includes(name, 0, 'utf16le');
  if (holds('EncryptedPackage') || holds('EncryptionInfo') || holds('DataSpaces')) {
    return new JobError(
      'malformed_file',
      'The workbook is locked with a password. Open it in Excel, remove the password ' +
        '(File > Info > Protect Workbook), save it and import it again.',
    );
  }
  if (holds('WordDocument')) return notATable('a Word document');
  return notATable(
    holds('Workbook')
      ? 'an old Excel workbook (.xls)'
      : 'an old Excel workbook (.xls) or one locked with a password',
  );
}
