import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { fileTypeFromBuffer } from 'file-type';
import { JobError } from '../vocabulary/faults.js';
import { readRange } from './bytes.js';
import type { ReadOptions } from './options.js';

export type Format = 'csv' | 'xlsx';

const HEAD_BYTES = 4096;
const ZIP = /^504b(0304|0506)/;
const ARCHIVES = ['gz', 'tar.gz', 'tar', '7z', 'rar', 'bz2', 'xz'];
const TEXT_KINDS = [
  [/^%PDF-/, 'malformed_file.pdf'],
  [/^<(\?xml|\?mso-application|workbook\b)/i, 'malformed_file.xml'],
  [
    /^(<(!doctype html|!--|(html|head|meta|body|table|style|div)[\s>])|mime-version:)/i,
    'malformed_file.web_page',
  ],
  [/^\{\\rtf/, 'malformed_file.document'],
] as const;

/** An object, or an array of objects, arrays or texts. */
const JSON_START = /^(\[\s*)*\{\s*"[^"\n]*"\s*:|^(\[\s*)+"[^"\n]*"\s*[,\]]/;

/** Tells the format by content, and refuses by name what people mistake for a table. */
export async function detectFormat(file: FileHandle, options: ReadOptions): Promise<Format> {
  const head = await readRange(file, 0, HEAD_BYTES);
  if (isZip(head)) return 'xlsx';
  const text = legacyHookDecode(head).trimStart();
  const other = TEXT_KINDS.find(([start]) => start.test(text));
  if (other) throw new JobError(other[1]);
  if (options.quotes !== false && JSON_START.test(text)) throw new JobError('malformed_file.json');
  // Text is never shown to file-type, which takes a header that begins "BMI" or "GIFT" for a picture.
  if (getBOMEncoding(head) || !head.includes(0)) return 'csv';

  const type = await fileTypeFromBuffer(head);
  if (type?.ext === 'cfb') throw await compoundFileError(file, head);
  if (type?.mime.startsWith('image/')) throw new JobError('malformed_file.picture');
  if (type && ARCHIVES.includes(type.ext))
    throw new JobError('malformed_file.archive', { extension: type.ext });
  if (type) throw new JobError('malformed_file.other_kind', { extension: type.ext });
  // UTF-16 without its mark can pass for UTF-8 with NULs, and its Thai would be stored garbled.
  if (!options.encoding && /^[^\n]*\0/.test(text) && /(?:[^\0]\0){4}/.test(text)) {
    throw new JobError('unreadable_encoding.unmarked_utf16');
  }
  return 'csv';
}

export function isZip(head: Buffer): boolean {
  return ZIP.test(head.toString('hex', 0, 4));
}

export function isGzip(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** Microsoft's old container holds both an .xls and a locked .xlsx. */
async function compoundFileError(file: FileHandle, head: Buffer): Promise<JobError> {
  const hasHeader = head.length >= 512;
  const directoryAt = hasHeader ? (head.readUInt32LE(48) + 1) * (head[30] === 12 ? 4096 : 512) : 0;
  const directory = await readRange(file, directoryAt, directoryAt + HEAD_BYTES);
  const holds = (name: string): boolean => directory.includes(name, 0, 'utf16le');
  if (holds('EncryptedPackage') || holds('EncryptionInfo') || holds('DataSpaces')) {
    return new JobError('malformed_file.locked_workbook');
  }
  if (holds('WordDocument')) return new JobError('malformed_file.document');
  return new JobError(holds('Workbook') ? 'malformed_file.old_workbook' : 'malformed_file.old_or_locked');
}
