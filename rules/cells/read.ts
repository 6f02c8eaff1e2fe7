import { Fault } from '../../vocabulary/faults.js';
import type { TargetKind } from '../../vocabulary/spec.js';
import type { Evidence } from '../evidence.js';
import type { Locale, Mapping, Value } from '../plan.js';
import type { Cell } from '../table.js';
import { readBoolean } from './boolean.js';
import { type CellReader, exactText, openCell } from './cell.js';
import { createDateReader } from './date.js';
import { readEmail } from './email.js';
import { withinLength } from './length.js';
import { createNumberReader } from './number.js';
import { createPhoneReader } from './phone.js';
import { createSelectReader } from './select.js';

/** A value to write, null to clear the target, or undefined to leave it alone. */
export type Reading = Value | null | undefined | Fault;

const READERS: Record<TargetKind, (mapping: Mapping, locale: Locale, evidence: Evidence) => CellReader> = {
  text: () => exactText,
  email: () => readEmail,
  phone: (_, { country }) => createPhoneReader(country),
  number: ({ decimal }, { country }, evidence) => createNumberReader(decimal, country, evidence),
  boolean: () => readBoolean,
  date: ({ dateOrder }, { timeZone }, evidence) => createDateReader(dateOrder, timeZone, evidence),
  select: ({ options = [] }) => createSelectReader(options),
  list: () => exactText,
};

export function createCellReader(
  mapping: Mapping,
  locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined) => Reading {
  const ofKind = READERS[mapping.kind](mapping, locale, evidence);
  const read = mapping.maxLength === undefined ? ofKind : withinLength(ofKind, mapping.maxLength);
  const whenBlank = mapping.mode === 'replace' ? null : undefined;
  return (cell) => {
    if (cell === undefined) return undefined;
    const opened = openCell(cell);
    if (opened === '') return whenBlank;
    return opened instanceof Fault ? opened : read(opened);
  };
}

export function readGiven(mapping: Mapping, locale: Locale, given: Value): Reading {
  return createCellReader(mapping, locale, {})(typeof given === 'number' ? given : String(given));
}
