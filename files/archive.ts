// Finds the one file in a gzip or a zip.
import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { JobError } from '../vocabulary/faults.js';
import { readBytes, readRange } from './bytes.js';
import { isGzip, isZip } from './format.js';
import { MAX_FILE_BYTES } from './limits.js';
import { asDamage, listZip } from './zip.js';

/** A zip with such a part is itself a workbook or a document, whatever tables are embedded in it. */
const OFFICE_PART = /^(_rels\/\.rels|xl\/workbook\.\w+|content\.xml)$|\.iwa$|(^|\/)index\.zip$/;
/** Folders, and what macOS, Windows and Excel leave beside a file. */
const LITTER = /\/$|(^|\/)(__macosx\/|\._|~\$|(\.ds_store|thumbs\.db|desktop\.ini)$)/;
const TABLE_NAME = /\.(csv|tsv|xlsx)$/;
const GUNZIP_PIECE_BYTES = 1024 ** 2;

export interface Archive {
  /** Those of a zip's files, in lower case. */
  names: string[];
  /** The bytes of the file that is to be imported. */
  bytes: AsyncIterable<Buffer>;
}

/** Nothing if the file is no archive. */
export async function openArchive(file: FileHandle, signal?: AbortSignal): Promise<Archive | undefined> {
  const head = await readRange(file, 0, 4);
  if (isGzip(head)) return openGzip(file, signal);
  if (!isZip(head)) return undefined;

  const parts = await listZip(file);
  if (parts.some(({ name }) => OFFICE_PART.test(name))) return undefined;
  const files = parts.filter(({ name }) => !LITTER.test(name));
  const tables = files.length === 1 ? files : files.filter(({ name }) => TABLE_NAME.test(name));
  const [table, second] = tables;
  if (!table) throw new JobError('malformed_file.no_table_in_zip');
  if (second) throw new JobError('malformed_file.tables_in_zip', { count: tables.length });
  return { names: files.map(({ name }) => name), bytes: table.read() };
}

/** A gzip does not state its size reliably. It is measured first, so that one past the limit fills no disk. */
async function openGzip(file: FileHandle, signal?: AbortSignal): Promise<Archive> {
  let size = 0;
  for await (const bytes of gunzip(file)) {
    signal?.throwIfAborted();
    size += bytes.length;
    if (size > MAX_FILE_BYTES) throw new JobError('file_too_large.unzipped');
  }
  return { names: [], bytes: gunzip(file) };
}

async function* gunzip(file: FileHandle): AsyncGenerator<Buffer> {
  try {
    // The callback is not needed: the stream that is returned fails with the same error.
    yield* pipeline(readBytes(file), createGunzip({ chunkSize: GUNZIP_PIECE_BYTES }), () => {});
  } catch (error) {
    throw asDamage(error);
  }
}
