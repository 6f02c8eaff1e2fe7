import { Fault } from '../../vocabulary/faults.js';
import type { TargetKind } from '../../vocabulary/spec.js';
import { type Evidence, mostHaveTitles } from '../columns/evidence.js';
import type { Locale, Mapping } from '../plan/plan.js';
import { readBoolean } from './boolean.js';
import { type CellReader, exactText, type Reading } from './cell.js';
import { createDateReader } from './date.js';
import { isNoDate } from './days.js';
import { readEmail } from './email.js';
import { partOfName } from './names.js';
import { isMark, isMarkOrWord } from './no-value.js';
import { createNumberReader } from './number.js';
import { createPhoneReader } from './phone.js';
import { createSelectReader } from './select.js';

interface Kind {
  createReader(mapping: Mapping, locale: Locale, evidence: Evidence): CellReader;
  /** Whether a reading stands as it is. If not, its cell may yet be a mark for no value, or damaged. */
  isSure(reading: Reading): boolean;
  isNoValue(text: string): boolean;
}

const isValue = (reading: Reading): boolean => !(reading instanceof Fault);
const never = (): boolean => false;

/** A list's items are read as a select or as text. */
const KINDS: Record<Exclude<TargetKind, 'list'> | 'name', Kind> = {
  text: { createReader: () => exactText, isSure: never, isNoValue: isMark },
  name: { createReader: createNameReader, isSure: never, isNoValue: isMarkOrWord },
  email: { createReader: () => readEmail, isSure: isValue, isNoValue: isMarkOrWord },
  phone: {
    createReader: (_, { country }) => createPhoneReader(country),
    isSure: isValue,
    isNoValue: isMarkOrWord,
  },
  number: {
    createReader: createNumberReader,
    isSure: (reading) => !(reading instanceof Fault) || reading.reason === 'ambiguous_number',
    isNoValue: isMark,
  },
  boolean: { createReader: () => readBoolean, isSure: isValue, isNoValue: isMark },
  date: {
    createReader: createDateReader,
    isSure: (reading) => typeof reading === 'string' && reading >= '1901',
    isNoValue: (text) => isMarkOrWord(text) || isNoDate(text),
  },
  select: {
    createReader: ({ options = [] }) => createSelectReader(options),
    isSure: isValue,
    isNoValue: isMark,
  },
};

/** The kind of a mapping's single values: for a list, of its items. */
export function singleKind({ kind, options = [] }: Mapping): Exclude<TargetKind, 'list'> {
  if (kind !== 'list') return kind;
  return options.length > 0 ? 'select' : 'text';
}

export function kindOf(mapping: Mapping): Kind {
  const { part, target } = mapping;
  const isName = part || (target.store === 'field' && ['firstname', 'lastname'].includes(target.name));
  return KINDS[isName ? 'name' : singleKind(mapping)];
}

function createNameReader({ part }: Mapping, _: Locale, evidence: Evidence): CellReader {
  if (!part) return exactText;
  const isTitled = mostHaveTitles(evidence);
  return (cell) => {
    const text = exactText(cell);
    return text instanceof Fault ? text : partOfName(text, part, isTitled);
  };
}
