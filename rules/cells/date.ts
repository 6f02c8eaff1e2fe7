import { Fault } from '../../vocabulary/faults.js';
import { type Evidence, exampleOf, provenDateOrder } from '../columns/evidence.js';
import type { Locale, Mapping } from '../plan/plan.js';
import type { Days } from './calendar.js';
import type { CellReader } from './cell.js';
import { daysOf, splitDate } from './days.js';
import { createYearCompleter } from './short-year.js';
import { createLocalDate } from './time.js';

const INVALID = new Fault('invalid_date');
const DAY_NUMBER = new Fault('invalid_date.day_number');
const TOO_EARLY = new Fault('invalid_date.too_early');
const SHORT_YEAR = new Fault('ambiguous_date.short_year');
const UNPLACED_YEAR = new Fault('ambiguous_date.unplaced_year');

const FIVE_DIGITS = /^\d{5}(?:\.\d+)?$/;

export function createDateReader(mapping: Mapping, locale: Locale, evidence: Evidence): CellReader {
  const choose = createChooser(mapping, evidence);
  const chooseShort = createShortChooser(mapping, locale, evidence);
  const localDate = createLocalDate(locale.timeZone);
  return (cell) => {
    const text = String(cell);
    const parts = splitDate(text);
    const days = daysOf(parts?.date);
    if (!days) return FIVE_DIGITS.test(text) ? DAY_NUMBER : INVALID;
    const day = days.year === 'full' ? choose(days) : chooseShort(days);
    if (day instanceof Fault || parts?.utcMinutes === undefined) return day;
    return localDate(day, parts.utcMinutes) ?? INVALID;
  };
}

/** Programs stand in such a year for one that they do not know, as Apple's contacts do 1604. */
export function earlyYearIn(text: string): Fault | undefined {
  const days = daysOf(splitDate(text)?.date);
  const day = days?.year === 'full' ? (days.dmy ?? days.mdy) : undefined;
  return day !== undefined && day < '1900' ? TOO_EARLY : undefined;
}

/** Picks a cell's day by the mapping's order, else by its column's. */
function createChooser({ dateOrder }: Mapping, evidence: Evidence): (days: Days) => string | Fault {
  const order = provenDateOrder(evidence);
  const againstOption = dateOrder && new Fault('invalid_date.against_order', { order: dateOrder });
  const examples = { dayFirst: exampleOf(evidence.dmy), monthFirst: exampleOf(evidence.mdy) };
  return (days) => {
    const { dmy, mdy } = days;
    if (!dmy && !mdy) return INVALID;
    if (againstOption) return days[dateOrder] ?? againstOption;
    if (order && days[order]) return days[order];
    if (!dmy || !mdy || dmy === mdy) return dmy ?? mdy ?? INVALID;
    return evidence.dmy && evidence.mdy
      ? new Fault('ambiguous_date.mixed_orders', { dmy, mdy, ...examples })
      : new Fault('ambiguous_date.order', { dmy, mdy });
  };
}

function createShortChooser(
  mapping: Mapping,
  { today }: Locale,
  evidence: Evidence,
): (days: Days) => string | Fault {
  const { era, century, dateOrder } = mapping;
  if (!era || !century) return () => SHORT_YEAR;
  const choose = createChooser(mapping, evidence);
  const complete = createYearCompleter(century, today);
  // One 38/03/15 casts doubt on 15/03/24. It never decides it, as it may be a mistyped day.
  const order = evidence.ymd ? undefined : provenDateOrder(evidence);
  return (days) => {
    if (days.year === 'unplaced' && !dateOrder && !(order && days[order])) return UNPLACED_YEAR;
    const dmy = days.dmy && complete(days.dmy, days.era ?? era);
    const mdy = days.mdy && complete(days.mdy, days.era ?? era);
    return choose({ dmy, mdy, year: 'full' });
  };
}
