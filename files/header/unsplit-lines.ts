import { cellText } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import { SEPARATORS } from '../csv/parsings.js';
import { TOP_ROWS } from '../sample.js';
import { placeOf, type Source } from '../source.js';
import type { Header } from './header.js';

/** A spreadsheet that opened a CSV with the wrong separator has put each line into one cell, and saves it quoted. */
export function unsplitLines(source: Source, { parsing, row }: Header): JobError | undefined {
  const rows = parsing.sample.filter(({ number }) => number >= row.number).slice(0, TOP_ROWS);
  const lines = rows.map(({ cells: [first = '', ...rest] }) => (rest.every(isBlank) ? cellText(first) : ''));
  const { delimiter } = source.options;
  const isUnsplit = (separator: string): boolean =>
    lines[0]?.includes(separator) === true &&
    lines.filter((line) => line.includes(separator)).length > lines.length / 2;
  // Beside a separator that was given, the others need no quotes to stay in a cell.
  const tried = source.format === 'csv' && delimiter ? [delimiter] : SEPARATORS;
  if (lines.length < 2 || !tried.some(isUnsplit)) return undefined;
  return source.format === 'xlsx'
    ? new JobError('missing_column.one_column', placeOf(source))
    : new JobError('missing_column.quoted_lines');
}
