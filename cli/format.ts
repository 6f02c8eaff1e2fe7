// Figures, tables, times and places, as a terminal shows them.
import { resolve } from 'node:path';
import type { Settings } from '../runtime/settings.js';
import { figure as grouped } from '../words/quoting.js';

/** Another program's stats may lack any count. */
export function figure(count: number | undefined): string {
  return grouped(count ?? 0);
}

export function counted(rows: [count: number | undefined, label: string][]): string[] {
  return rows.map(([count, label]) => `${figure(count).padStart(12)}  ${label}`);
}

/** Thai's marks above and below a letter take no room. */
function widthOf(text = ''): number {
  return text.replace(/\p{Mn}/gu, '').length;
}

export function asTable(table: string[][]): string[] {
  const [header = []] = table;
  const widths = header.map((_, column) =>
    table.reduce((most, row) => Math.max(most, widthOf(row[column])), 0),
  );
  return table.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell))))
      .join('  ')
      .trimEnd(),
  );
}

export function moment(date: Date, timeZone: string): string {
  // Swedish writes a day as ISO does.
  return date.toLocaleString('sv', { timeZone }).slice(0, 16);
}

/** Where a person finds a path of the storage. */
export function placeOf({ S3_BUCKET, STORAGE_DIR }: Settings, path: string): string {
  if (S3_BUCKET) return `s3://${S3_BUCKET}/${path}`;
  return STORAGE_DIR ? resolve(STORAGE_DIR, path) : path;
}
