import type { FileHandle } from 'node:fs/promises';
import type { Row } from '../rules/table.js';
import { JobError } from '../vocabulary/faults.js';
import type { Format } from './format.js';
import { proposeHeader } from './header/find.js';
import { shapeUnder } from './header/header.js';
import { MAX_COLUMNS, tooManyColumns } from './limits.js';
import type { ReadOptions } from './options.js';
import { SAMPLE_ROWS, TOP_ROWS } from './sample.js';
import { onlyHeader, openSource, shapeRows } from './source.js';

export interface Preview {
  /** The row that `header` is from. With 0 there is none, and the columns are A, B, C. */
  headerRow: number;
  header: string[];
  isLog: boolean;
  /** The first data rows, as a job would get them. */
  sample: Row[];
  format: Format;
  /** A workbook's sheets, in order. */
  sheets: string[];
  visibleSheets?: string[];
  /** The one that is shown. */
  sheet?: string;
  /** The first rows that are not blank, as they stand in the file, for a user to pick the header from. */
  top: Row[];
  /** Why this sheet of several cannot be imported. The caller can still offer the others. */
  fault?: JobError;
}

/** The header and first rows of a file whose columns are not known yet. */
export async function previewTable(file: FileHandle, options: ReadOptions): Promise<Preview> {
  const source = await openSource(file, options, 'preview');
  const { format, sheets, visibleSheets, sheet, parsings } = source;
  const preview = { format, sheets, visibleSheets, sheet, top: parsings[0].sample.slice(0, TOP_ROWS) };
  try {
    const found = await proposeHeader(source);
    const { header, isLog, parsing, row } = found;
    if (header.length > MAX_COLUMNS) throw tooManyColumns(row.number || 1);
    const named = header.flatMap((name, index) => (name === '' ? [] : [index]));
    const rows = shapeRows(source, parsing.sample, row.number + 1, shapeUnder(source, found, named));
    if (rows.length === 0) throw onlyHeader(source);
    return { ...preview, headerRow: row.number, header, isLog, sample: rows.slice(0, SAMPLE_ROWS) };
  } catch (fault) {
    if (!(fault instanceof JobError) || sheets.length < 2) throw fault;
    return { ...preview, headerRow: 0, header: [], isLog: false, sample: [], fault };
  }
}
