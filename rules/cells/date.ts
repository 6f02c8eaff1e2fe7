import { Fault } from '../../vocabulary/faults.js';
import type { Evidence } from '../evidence.js';
import { type DayReading, readDay } from './calendar.js';
import type { CellReader } from './cell.js';
import { createLocalDate, splitTime } from './time.js';

type Order = 'dmy' | 'mdy';

const ORDER_NAMES = { dmy: 'day first', mdy: 'month first' };
const LONGEST_DATE = 100;
const REMEMBERED_DAYS = 50_000;

const INVALID = new Fault('invalid_date', 'is not a date. Write a real day, like 2024-03-15.');
const SHORT_YEAR = new Fault('ambiguous_date', 'has a two-digit year. Write all four, like 2024 or 2567.');

const DAY_NUMBER = new Fault(
  'invalid_date',
  'is a number, not a date. If it is how a spreadsheet counts days, format the column as Date and save again.',
);

const FIVE_DIGITS = /^\d{5}(?:\.\d+)?$/;
const YEAR_FIRST = /^\d{4}/;

/** A column's million cells hold a few thousand days. */
const knownDays = new Map<string, DayReading>();

/** The order that a cell proves, if it can be read only one way. */
export function provenOrder(text: string): Order | undefined {
  if (YEAR_FIRST.test(text)) return undefined;
  const days = dayOf(split(text)?.date);
  if (typeof days !== 'object' || (days.dmy && days.mdy)) return undefined;
  return days.dmy ? 'dmy' : 'mdy';
}

export function createDateReader(
  option: Order | undefined,
  timeZone: string,
  { dmy, mdy }: Evidence,
): CellReader {
  const order = option ?? (dmy && mdy ? undefined : dmy ? 'dmy' : mdy && 'mdy');
  const mixed = dmy && mdy ? `, as the column has both ${dmy} and ${mdy}` : '';
  const againstOption = new Fault(
    'invalid_date',
    `does not fit the order chosen for this column (${ORDER_NAMES[option ?? 'dmy']}). Write it like 2024-03-15, or change that choice.`,
  );
  const localDate = createLocalDate(timeZone);

  const choose = (days: DayReading): string | Fault => {
    if (days === undefined) return INVALID;
    if (days === 'short_year') return SHORT_YEAR;
    if (option) return days[option] ?? againstOption;
    if (order && days[order]) return days[order];
    if (!days.dmy || !days.mdy || days.dmy === days.mdy) return days.dmy ?? days.mdy ?? INVALID;
    return new Fault(
      'ambiguous_date',
      `could be ${days.dmy} or ${days.mdy}${mixed}. Write the year first, or choose the column's date order.`,
    );
  };

  return (cell) => {
    const parts = typeof cell === 'string' ? split(cell) : undefined;
    const day = choose(dayOf(parts?.date));
    if (day instanceof Fault) return FIVE_DIGITS.test(String(cell)) ? DAY_NUMBER : day;
    return parts?.utcMinutes === undefined ? day : (localDate(day, parts.utcMinutes) ?? INVALID);
  };
}

function split(text: string): ReturnType<typeof splitTime> {
  return text.length > LONGEST_DATE ? undefined : splitTime(text);
}

function dayOf(date: string | undefined): DayReading {
  if (date === undefined) return undefined;
  const known = knownDays.get(date);
  if (known) return known;
  const days = readDay(date);
  if (knownDays.size >= REMEMBERED_DAYS) knownDays.clear();
  if (days) knownDays.set(date, days);
  return days;
}
