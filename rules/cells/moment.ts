// The time of day of an `asOf` date, which the CMS does not store.
import { Fault } from '../../vocabulary/faults.js';
import type { Locale, Plan } from '../plan/plan.js';
import type { Layout, Row } from '../table.js';
import { openCell, type Reading } from './cell.js';
import { splitDate } from './days.js';
import { createReplacer } from './replacements.js';
import { createOffsetReader } from './time.js';

const DAY_SECONDS = 86_400;
const BLANK = new Fault('invalid_date.blank');
const FUTURE = new Fault('invalid_date.future');

/** A row without its date cannot be placed, and one from the future would outrank every true one. */
export function asDateOfRow(reading: Reading, { today }: Locale): Reading {
  if (reading === undefined || reading === null) return BLANK;
  return typeof reading === 'string' && today && reading > today ? FUTURE : reading;
}

/** Gives the seconds since 1970 on the account's clock, for a cell that was read as `day`. Undefined if it has no time. */
export function createMomentReader(
  { mappings, locale }: Plan,
  { mappingIndexes }: Layout,
): (row: Row, day: string) => number | undefined {
  const position = mappings.findIndex(({ asOf }) => asOf);
  const mapping = mappings[position];
  if (!mapping) return () => undefined;
  const replace = createReplacer(mapping);
  const offsetAt = createOffsetReader(locale.timeZone);
  const offsets = new Map<string, number>();
  return ({ cells }, day) => {
    const opened = openCell(cells[mappingIndexes[position] ?? -1] ?? '');
    const read = replace?.(opened) ?? opened;
    const { seconds, utcMinutes } = splitDate(String(typeof read === 'object' ? read.value : read)) ?? {};
    if (seconds === undefined) return undefined;
    const midnight = Date.parse(day) / 1000;
    if (utcMinutes === undefined) return midnight + Math.min(seconds, DAY_SECONDS - 1);
    const offset = offsets.get(day) ?? offsetAt(midnight * 1000) / 1000;
    offsets.set(day, offset);
    return midnight + ((utcMinutes * 60 + (seconds % 60) + offset + 2 * DAY_SECONDS) % DAY_SECONDS);
  };
}
