import type { Mapping } from '../plan/plan.js';
import { BUDDHIST_OFFSET, type Era, exists } from './calendar.js';

/** Gives `67-03-15` its whole year, counted from `today`. Undefined for a 29 February that the year lacks. */
export function createYearCompleter(
  century: NonNullable<Mapping['century']>,
  today: string,
): (short: string, era: Era) => string | undefined {
  const thisYear = Number(today.slice(0, 4));
  const monthAndDayNow = today.slice(4);
  // The day is in the hundred years that end today, or fifty years from today.
  const lastYear = century === 'past' ? thisYear : thisYear + 50;
  return (short, era) => {
    const monthAndDay = short.slice(2);
    const latest = monthAndDay > monthAndDayNow ? lastYear - 1 : lastYear;
    const digits = Number(short.slice(0, 2)) - (era === 'buddhist' ? BUDDHIST_OFFSET : 0);
    const year = latest - ((latest - digits) % 100);
    return monthAndDay !== '-02-29' || exists(year, 2, 29) ? `${year}${monthAndDay}` : undefined;
  };
}
