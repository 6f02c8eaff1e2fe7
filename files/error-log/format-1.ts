// Release 0.1.0's error log, which has three columns and keeps its notes as fixed English phrases in the message.
import { type Cell, cellText, type Habit } from '../../rules/table.js';
import { columnName } from '../../rules/text.js';
import { emptyNotes, type Notes, textMark } from './notes.js';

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
