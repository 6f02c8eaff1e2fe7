import { quote } from './cells/cell.js';
import { provenOrder } from './cells/date.js';
import { countryDecimal, goesAgainst, opposite } from './cells/number.js';
import { type Evidence, type Habit, habitNote, notedWitness } from './evidence.js';
import type { Mapping, Plan } from './plan.js';
import type { Cell, Layout, Row } from './table.js';
import { cleanText, columnName, isBlank } from './text.js';

/** What only the whole file can tell. Plain JSON. */
export interface Findings {
  /** How many blank cells every data row has past the header's last column. */
  padding: number;
  /** One for each of the plan's mappings. */
  evidence: Evidence[];
}

interface Column {
  kind: Mapping['kind'];
  index: number;
  /** The habits that would bear on its two-way cells, each with its note in lower case. */
  watched: { habit: Habit; note: string }[];
  seen: Evidence;
  noted: Evidence;
}

/** Sees every data row once, before any row is checked. */
export class Survey {
  private padding = Number.POSITIVE_INFINITY;
  private readonly width: number;
  private readonly decimal: '.' | ',';
  private readonly columns: Column[];
  private readonly undecided: Column[];

  constructor(plan: Plan, { header, mappingIndexes }: Layout) {
    this.width = header.length;
    this.decimal = countryDecimal(plan.locale.country);
    this.columns = plan.mappings.map((mapping, position) => {
      const index = mappingIndexes[position] ?? -1;
      const watched = this.habitsToWatch(mapping).map((habit) => ({
        habit,
        note: habitNote(columnName(header[index] ?? ''), habit).toLowerCase(),
      }));
      return { kind: mapping.kind, index, watched, seen: {}, noted: {} };
    });
    this.undecided = this.columns.filter(({ watched }) => watched.length > 0);
  }

  see({ number, cells, logMessage }: Row): void {
    if (logMessage) this.readNotes(logMessage.toLowerCase());

    const padding = this.paddingOf(cells);
    if (padding < this.padding) {
      // Every earlier row turns out to be too long, so its cells may be in the wrong columns.
      this.padding = padding;
      for (const column of this.undecided) column.seen = {};
    }
    if (cells.length > this.width + this.padding) return;

    for (const column of this.undecided) {
      const cell = cells[column.index];
      if (typeof cell !== 'string') continue;
      const text = cleanText(cell);
      const habit = this.shownHabit(column, text);
      if (habit) column.seen[habit] ??= `${quote(text)} in row ${number}`;
    }
  }

  findings(): Findings {
    return {
      padding: Number.isFinite(this.padding) ? this.padding : 0,
      evidence: this.columns.map(({ seen, noted }) => ({ ...noted, ...seen })),
    };
  }

  private habitsToWatch({ kind, dateOrder, decimal }: Mapping): Habit[] {
    if (kind === 'date' && !dateOrder) return ['dmy', 'mdy'];
    return kind === 'number' && !decimal ? [opposite(this.decimal)] : [];
  }

  private shownHabit({ kind, seen }: Column, text: string): Habit | undefined {
    if (kind === 'date') return provenOrder(text);
    const other = opposite(this.decimal);
    return !seen[other] && goesAgainst(this.decimal, text) ? other : undefined;
  }

  private readNotes(message: string): void {
    for (const { watched, noted } of this.undecided) {
      for (const { habit, note } of watched) if (message.includes(note)) noted[habit] = notedWitness(habit);
    }
  }

  private paddingOf(cells: Cell[]): number {
    let end = cells.length;
    while (end > this.width && isBlank(cells[end - 1])) end--;
    return cells.length - end;
  }
}

/** Whether a row's cells may be cut short, or in the wrong columns. */
export function isMalformed({ cells, marks }: Row, width: number, padding: number): boolean {
  return cells.length > width + padding || marks?.cutOff === true;
}
