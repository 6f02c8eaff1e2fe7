import type { FileHandle } from 'node:fs/promises';
import type { Row } from '../rules/table.js';
import type { JobError } from '../vocabulary/faults.js';
import { readHeader } from './columns.js';
import type { Format } from './format.js';
import { guessHeader } from './guess-header.js';
import { MAX_COLUMNS, tooManyColumns } from './limits.js';
import type { ReadOptions } from './options.js';
import { emptyFile, HEADER_ROWS, openSource, PREVIEW_ROWS } from './source.js';

export interface Preview {
  format: Format;
  /** A workbook's sheets, in order. */
  sheets: string[];
  /** The one that is shown. */
  sheet?: string;
  header: string[];
  headerRow: number;
  isLog: boolean;
  top: Row[];
  sample: Row[];
  fault?: JobError;
  rows: string[][];
}

/** The header and first rows of a file whose columns are not known yet. */
export async function previewTable(file: FileHandle, options: ReadOptions): Promise<Preview> {
  const source = await openSource(file, options, 'preview');
  const { format, sheets, sheet } = source;
  const [{ sample, fault }] = source.readings;
  if (fault) throw fault;

  const headerRow = guessHeader(sample, HEADER_ROWS);
  if (!headerRow) {
    // The caller needs the sheets' names to offer another.
    if (sheets.length > 1)
      return {
        format,
        sheets,
        sheet,
        header: [],
        headerRow: 0,
        isLog: false,
        top: [],
        sample: [],
        rows: [],
        fault: emptyFile(source),
      };
    throw emptyFile(source);
  }
  const { header, isLog, shape } = readHeader(headerRow, format);
  if (header.length > MAX_COLUMNS) throw tooManyColumns(headerRow.number);
  const data = sample.filter((row) => row.number > headerRow.number).flatMap((row) => shape(row) ?? []);
  const rows = data.slice(0, PREVIEW_ROWS).map((row) => row.cells.map(String));
  return {
    format,
    sheets,
    sheet,
    header,
    headerRow: headerRow.number,
    isLog,
    top: sample,
    sample: data,
    rows,
  };
}
