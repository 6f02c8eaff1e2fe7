// The columns that a log adds go by their own names, or by headings in the language that it was downloaded in.

import { columnName } from '../../rules/text.js';
import { LOG_COLUMNS, NOTES_MARK } from '../../vocabulary/log.js';
import { LANGUAGES, type Language } from '../../words/index.js';
import { LABELS } from '../../words/labels/index.js';

export function logHeadings(language: Language): string[] {
  const [row = '', reason = '', message = '', notes] = LABELS[language].logHeadings;
  return [row, reason, message, `${notes} ${NOTES_MARK}`];
}

export const ALL_LOG_HEADINGS: (readonly string[])[] = [LOG_COLUMNS, ...LANGUAGES.map(logHeadings)];

const PLACES = new Map(ALL_LOG_HEADINGS.flatMap((names) => names.map((name, at) => [columnName(name), at])));

/** The index of each of LOG_COLUMNS among the names, or -1. */
export function findLogColumns(names: string[]): number[] {
  const places = names
    .map(columnName)
    .map((name) => PLACES.get(name) ?? (name.endsWith(NOTES_MARK) ? 3 : -1));
  return LOG_COLUMNS.map((_, place) => places.lastIndexOf(place));
}
