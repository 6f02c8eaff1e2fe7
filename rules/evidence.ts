// What a column's one-way cells show. An error log lacks most of those cells, so its messages carry the result.

import type { Locale, Mapping } from './plan.js';
import type { Cell } from './table.js';

const HABITS = {
  dmy: 'dates with the day first',
  mdy: 'dates with the month first',
  '.': 'numbers written for a decimal point',
  ',': 'numbers written for a decimal comma',
};
export type Habit = keyof typeof HABITS;

/**
 * The date orders that a column shows, or the decimal mark that is not the country's. Each has its first
 * witness, as a message names it: `"12,5" in row 3`.
 */
export type Evidence = Partial<Record<Habit, string>>;

/** Ends the message of a skipped row. Longer than any value that a message quotes, so no cell can pass for it. */
export function habitNote(column: string, habit: Habit): string {
  return ` (In the original file, ${column} has ${HABITS[habit]}.)`;
}

/** Stands for the witness that a note speaks of. */
export function notedWitness(habit: Habit): string {
  return `${HABITS[habit]} in the original file`;
}

export function provenDateOrder({ dmy, mdy }: Evidence): 'dmy' | 'mdy' | undefined {
  return dmy ? (mdy ? undefined : 'dmy') : mdy ? 'mdy' : undefined;
}

export function createHabitNotes(
  _mapping: Mapping,
  _locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined, isShifted: boolean) => Habit[] {
  return () => Object.keys(evidence) as Habit[];
}
