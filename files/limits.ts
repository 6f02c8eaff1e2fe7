import { JobError } from '../vocabulary/faults.js';
import { LOG_COLUMNS } from '../vocabulary/log.js';

/** Holds for a workbook or an archive once unpacked, too. */
export const MAX_FILE_BYTES = 2 * 1024 ** 3;
export const MAX_ROWS = 20_000_000;
export const MAX_COLUMNS = 1000;
/** The error log of the widest table must be read too. */
export const MAX_CELLS = MAX_COLUMNS + LOG_COLUMNS.length;
export const MAX_ROW_BYTES = 1024 ** 2;
/** As much of a CSV as a preview looks at. */
export const PREVIEW_BYTES = 64 * 1024 ** 2;

export function tooManyBytes(): JobError {
  return new JobError('file_too_large.bytes');
}

export function tooManyRows(): JobError {
  return new JobError('file_too_large.rows');
}

export function tooManyColumns(row: number): JobError {
  return new JobError('file_too_large.columns', { row });
}

export function rowTooLong(row: number): JobError {
  return new JobError('file_too_large.row', { row });
}
