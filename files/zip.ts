import type { FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { JobError } from '../vocabulary/faults.js';
import { readBytes } from './bytes.js';
import { MAX_FILE_BYTES } from './limits.js';

const MAX_PARTS = 65_535;
const MAX_NAME_LENGTH = 500;

/** A file inside the zip. */
export interface Part {
  /** In lower case. */
  name: string;
  size: number;
  read: () => AsyncGenerator<Buffer>;
}

/** Unlike yauzl's own reader, this never closes the file. */
class HandleReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: FileHandle) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(readBytes(this.file, start, end), { objectMode: false });
  }
}

/** A workbook's parts by name. */
export async function openZip(file: FileHandle): Promise<Map<string, Part>> {
  return new Map((await listZip(file)).map((part) => [part.name, part]));
}

/** Nothing needs closing. */
export async function listZip(file: FileHandle): Promise<Part[]> {
  const { size } = await file.stat();
  const parts: Part[] = [];
  try {
    // Decoding, yauzl would refuse a name such as "/export.csv". No name is used as a path here.
    const options = { autoClose: false, decodeStrings: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new HandleReader(file), size, options);
    if (zip.entryCount > MAX_PARTS) throw new JobError('file_too_large.parts');
    // yauzl refuses a part that outgrows the size that it declares.
    let unzipped = 0;
    for await (const entry of zip.eachEntry()) {
      unzipped += entry.uncompressedSize;
      if (unzipped > MAX_FILE_BYTES) throw new JobError('file_too_large.unzipped');
      if (entry.isEncrypted()) throw new JobError('malformed_file.locked_zip');
      const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
      const name = yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
      if (name.length > MAX_NAME_LENGTH) continue;
      parts.push({
        name: name.toLowerCase(),
        size: entry.uncompressedSize,
        read: () => readEntry(zip, entry),
      });
    }
  } catch (error) {
    throw asDamage(error);
  }
  return parts;
}

async function* readEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  try {
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
  } catch (error) {
    throw asDamage(error);
  }
  if (checksum !== entry.crc32) throw damaged();
}

export function damaged(row?: number): JobError {
  return new JobError('malformed_file.damaged', { row });
}

/** A failure of the disk is no fault of the file's, and is worth a retry. */
export function asDamage(error: unknown): unknown {
  return error instanceof JobError || (error instanceof Error && 'syscall' in error) ? error : damaged();
}
