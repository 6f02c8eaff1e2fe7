// `import_notes`: what a CSV row cannot hold, and a re-import must know. For example,
//   o=3f9c2a7b1d04,7 l=2 h=1k3z9a,dmy
// says: first seen in row 7 of that file; it ended after column 2; that column has its days first.
// A column goes by a checksum of its name, which survives moving it and changing its letter case.
import { crc32 } from 'node:zlib';
import type { Habit } from '../../rules/table.js';
import {
  type Cell,
  cellText,
  type FormattedCell,
  type Origin,
  type Row,
  type RowMarks,
} from '../../rules/table.js';
import { cleanText, columnName } from '../../rules/text.js';

export interface Notes {
  origin?: Origin;
  hidden?: true;
  /** How many cells a short row had. The log pads it with blanks, which would clear values in replace mode. */
  length?: number;
  habits: [column: number, habit: Habit][];
  merged: [column: number, firstRow: number][];
  /** The values of workbook cells whose text would be read otherwise. Ignored once someone edits that text. */
  typed: [column: number, text: string, cell: number | Omit<FormattedCell, 'shown'>][];
  /** Cells that were imported already, and are not written again unless someone edits them. */
  written: [column: number, text: string][];
  /** The cells that the message names, for a page to mark. */
  faulty: number[];
}

const FORMATS: Record<string, FormattedCell['format']> = {
  n: 'number',
  d: 'date',
  p: 'partial_date',
  e: 'early_date',
};
const ORIGIN = /^[0-9a-f]{12}$/;

function checksum(text: string): string {
  return crc32(text).toString(36);
}

/** A checksum of the cell's text, by which a note can tell that someone has edited the cell. */
export function textMark(cell: Cell | undefined): string {
  return checksum(cleanText(cellText(cell ?? '')));
}

export function emptyNotes(): Notes {
  return { habits: [], merged: [], typed: [], written: [], faulty: [] };
}

/** As text, the number 1.234 could be read as 1234, and a long id that Excel has rounded would look exact. */
export function needsItsType(cell: Cell): cell is number | FormattedCell {
  return (
    typeof cell === 'object' ||
    (typeof cell === 'number' && (!Number.isInteger(cell) || Math.abs(cell) >= 1e15))
  );
}

/** Restores a log's row to what it was in the original file, and keeps any edits made in the log. */
export function asNoted(row: Row, notes: Notes, width: number): Row {
  const cells = [...row.cells];
  while (cells.length > (notes.length ?? width) && cells.length <= width && cells.at(-1) === '') cells.pop();
  const isUnchanged = ([column, text]: [number, string, ...unknown[]]): boolean =>
    textMark(cells[column]) === text;
  for (const [column, , typed] of notes.typed.filter(isUnchanged)) {
    const shown = cellText(cells[column] ?? '');
    cells[column] = typeof typed === 'number' ? typed : ({ ...typed, shown } as FormattedCell);
  }
  const { origin, hidden, habits, merged } = notes;
  const marks: RowMarks = {
    ...row.marks,
    ...(hidden && { hidden }),
    ...(merged.length > 0 && { merged: Object.fromEntries(merged) }),
    logged: { origin, habits, written: notes.written.filter(isUnchanged).map(([column]) => column) },
  };
  return { number: row.number, cells, marks };
}

/** Writes and reads the notes of one table. */
export class NotesFormat {
  private readonly ids: string[];
  private readonly indexes: Map<string, number>;

  constructor(header: string[]) {
    this.ids = header.map((name) => checksum(columnName(name)));
    this.indexes = new Map(this.ids.map((id, index) => [id, index]));
  }

  write({ origin, hidden, length, habits, merged, typed, written, faulty }: Notes): string {
    const notes: string[] = [];
    const about = (letter: string, column: number, ...rest: (string | number)[]): void =>
      void notes.push(`${letter}=${[this.ids[column], ...rest].join()}`);
    if (origin) notes.push(`o=${origin.file},${origin.row}`);
    if (hidden) notes.push('i=1');
    if (length !== undefined) notes.push(`l=${length}`);
    for (const [column, habit] of habits) about('h', column, habit);
    for (const [column, firstRow] of merged) about('m', column, firstRow);
    for (const [column, text, cell] of typed) {
      if (typeof cell === 'number') about('t', column, text, '', cell);
      else about('t', column, text, cell.format.charAt(0), String(cell.value).replace(' ', 'T'));
    }
    for (const [column, text] of written) about('w', column, text);
    for (const column of faulty) about('x', column);
    return notes.join(' ');
  }

  /** Passes over whatever it does not understand, such as a note on a column that has been deleted. */
  read(text: string): Notes {
    const notes = emptyNotes();
    for (const note of text.split(' ')) {
      const letter = note[1] === '=' ? note[0] : '';
      const [first = '', ...rest] = note.slice(2).split(',');
      const [second = '', format = '', value = ''] = rest;
      if (letter === 'o' && ORIGIN.test(first) && isCount(second))
        notes.origin = { file: first, row: Number(second) };
      if (letter === 'i') notes.hidden = true;
      if (letter === 'l' && isCount(first)) notes.length = Number(first);

      const column = this.indexes.get(first);
      if (column === undefined) continue;
      if (letter === 'h') notes.habits.push([column, rest.join() as Habit]);
      if (letter === 'm' && isCount(second)) notes.merged.push([column, Number(second)]);
      if (letter === 'w') notes.written.push([column, second]);
      if (letter === 'x') notes.faulty.push(column);
      const typed = letter === 't' ? typedCell(FORMATS[format], value) : undefined;
      if (typed !== undefined) notes.typed.push([column, second, typed]);
    }
    return notes;
  }
}

function isCount(text: string): boolean {
  return /^\d{1,9}$/.test(text);
}

function typedCell(
  format: FormattedCell['format'] | undefined,
  text: string,
): Notes['typed'][number][2] | undefined {
  if (format && format !== 'number') return { format, value: text.replace('T', ' ') };
  const value = Number.parseFloat(text);
  if (!Number.isFinite(value)) return undefined;
  return format ? { format, value } : value;
}
