// What a column's cells show together. An error log lacks most of those cells, so its notes carry the result.
import { createWitnessReader, watchesOf } from '../cells/habits.js';
import type { Locale, Mapping } from '../plan/plan.js';
import type { Cell, Habit, Trait } from '../table.js';

/** Only where it is: its text is another person's. */
export interface Example {
  row: number;
}

interface Witnesses {
  /** The first, unless they are known only from a log's notes. */
  example?: Example;
  /** Absent if they were not all counted. */
  count?: number;
}

export type Evidence = Partial<Record<Trait, Witnesses>>;

export function exampleOf(witnesses: Evidence[Trait]): Example | undefined {
  return witnesses?.example;
}

export function provenDateOrder({ dmy, mdy }: Evidence): 'dmy' | 'mdy' | undefined {
  if (dmy && mdy) return undefined;
  return dmy ? 'dmy' : mdy ? 'mdy' : undefined;
}

export function mostHaveTitles({ titled, untitled }: Evidence): boolean {
  return countOf(titled) > countOf(untitled);
}

/** Whether each cell has the same value by both. This must cover all that the readers in `cells/` look at. */
export function readsAlike(a: Evidence, b: Evidence): boolean {
  const traitsOf = (evidence: Evidence): string => Object.keys(evidence).sort().join();
  return traitsOf(a) === traitsOf(b) && mostHaveTitles(a) === mostHaveTitles(b);
}

/** Every logged row gets the column's habits, since any cell may be corrected into one that needs them. */
export function createHabitNotes(
  mapping: Mapping,
  locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined, isShifted: boolean) => Habit[] {
  // A cell with a plus is refused, so the log holds all of them itself.
  const traits = (Object.keys(evidence) as Trait[]).filter((trait) => trait !== '+');
  const counted: Trait[] = traits.filter((trait) => Number.isFinite(countOf(evidence[trait])));
  const habits = traits.map(
    (trait): Habit => (counted.includes(trait) ? `${trait}=${countOf(evidence[trait])}` : trait),
  );
  const watches = watchesOf(mapping, locale).filter((watch) =>
    watch.traits.some((trait) => counted.includes(trait)),
  );
  if (watches.length === 0) return () => habits;
  const textOf = createWitnessReader(mapping);
  return (cell, isShifted) => {
    const text = isShifted ? '' : textOf(cell);
    const shown = text === '' ? [] : watches.flatMap((watch) => watch.shownBy(text) ?? []);
    return [...habits, ...shown.map((trait): Habit => `${trait}=here`)];
  };
}

export function countOf(witnesses: Evidence[Trait]): number {
  return witnesses ? (witnesses.count ?? Infinity) : 0;
}
