// Release 0.1.0's error log, which has three columns and keeps its notes as fixed English phrases in the message.
import { parse } from 'csv-parse/sync';
import type { Habit } from '../../rules/table.js';
import { type Cell, cellText } from '../../rules/table.js';
import { columnName } from '../../rules/text.js';
import { MALFORMED_MARK } from '../../vocabulary/log.js';
import { unescapeFormula } from './formulas.js';
import { emptyNotes, type Notes, NotesFormat, textMark } from './notes.js';
import { toLines } from './write.js';

export const FORMAT_1_MARK = '[extra cell]';

const HABITS: Record<string, Habit> = {
  'dates with the day first': 'dmy',
  'dates with the month first': 'mdy',
  'numbers written for a decimal point': '.',
  'numbers written for a decimal comma': ',',
};
const HABIT_NOTE = new RegExp(
  String.raw` \(In the original file, (.{1,1000}?) has (${Object.keys(HABITS).join('|')})\.\)`,
  'g',
);
const SHAPE_NOTES = /(?: \(The row ended after column (\d+)\.\))?(?: \(Number cells: ([-+\de. ]+)\))?$/;

/** `names` is the header as `columnName` gives it. */
export function readFormat1Notes(message: string, names: string[], cells: Cell[]): Notes {
  const notes = emptyNotes();
  if (!message.endsWith(')')) return notes;
  for (const [, name = '', phrase = ''] of message.matchAll(HABIT_NOTE)) {
    const [column, habit] = [names.indexOf(columnName(name)), HABITS[phrase]];
    if (column >= 0 && habit) notes.habits.push([column, habit]);
  }
  const [, length, listed] = SHAPE_NOTES.exec(message) ?? [];
  if (length) notes.length = Number(length);
  const numbers = new Set(listed?.split(' '));
  cells.forEach((cell, column) => {
    if (numbers.has(cellText(cell))) notes.typed.push([column, textMark(cell), Number(cellText(cell))]);
  });
  return notes;
}

/** The lines that a job had logged before the upgrade, in today's form. */
export function upgradeLines(lines: string[], header: string[]): string[] {
  const [format, names] = [new NotesFormat(header), header.map(columnName)];
  const records: string[][] = parse(lines.join(''), { record_delimiter: '\r\n' });
  return toLines(
    records.map((record) => {
      const notes = readFormat1Notes(
        record.at(-1) ?? '',
        names,
        record.slice(0, header.length).map(unescapeFormula),
      );
      return [...record.map((text) => text.replaceAll(FORMAT_1_MARK, MALFORMED_MARK)), format.write(notes)];
    }),
  );
}
