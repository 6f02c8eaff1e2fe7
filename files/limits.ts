import { JobError } from '../vocabulary/faults.js';

/** Holds for a workbook once unzipped, too. */
export const MAX_FILE_BYTES = 2 * 1024 ** 3;
export const MAX_ROWS = 20_000_000;
export const MAX_COLUMNS = 1000;
export const MAX_ROW_BYTES = 1024 ** 2;

export function tooManyBytes(state: 'as saved' | 'once unzipped'): JobError {
  return tooLarge(`The file is larger than 2 GiB ${state}. Split it into smaller files and import each.`);
}

export function tooManyRows(): JobError {
  return tooLarge('The file has more than 20 million rows. Split it into smaller files and import each.');
}

export function tooManyColumns(row: number): JobError {
  return tooLarge(
    `Row ${row} has more than 1,000 columns. Copy the columns that you need into a new file and import that.`,
  );
}

export function rowTooLong(row: number): JobError {
  return tooLarge(
    `Row ${row} is longer than 1 MiB. Shorten or delete it, and look there for a quote (") that is never closed.`,
  );
}

export function tooLarge(message: string): JobError {
  return new JobError('file_too_large', message);
}
