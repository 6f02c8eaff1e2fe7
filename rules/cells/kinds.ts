import { Fault } from '../../vocabulary/faults.js';
import type { TargetKind } from '../../vocabulary/spec.js';
import { type Evidence, mostHaveTitles } from '../columns/evidence.js';
import type { Locale, Mapping } from '../plan/plan.js';
import { withoutLookalikes } from '../text.js';
import { readBoolean } from './boolean.js';
import { type CellReader, exactText, type PlainCell, type Reading } from './cell.js';
import { controlIn, isOrdinary, maskIn, shortMaskIn } from './damage.js';
import { createDateReader, earlyYearIn } from './date.js';
import { isNoDate } from './days.js';
import { isOwnEmail, readEmail, screenEmail } from './email.js';
import { isFillerPhone } from './fillers.js';
import { partAsTyped, partOfName } from './names.js';
import { isMark, isMarkOrWord } from './no-value.js';
import { createNumberReader } from './number.js';
import { createPhoneReader } from './phone.js';
import { createSelectReader } from './select.js';

interface Kind {
  createReader(mapping: Mapping, locale: Locale, evidence: Evidence): CellReader;
  /** For a cell that `values` maps to itself, if the usual reader would change it. */
  createKeeper?(mapping: Mapping): CellReader;
  /** Whether a reading stands as it is. If not, its cell may yet be a mark for no value, or damaged. */
  isSure(reading: Reading, cell: PlainCell): boolean;
  isNoValue(text: string): boolean;
  /** The last word on a reading that is not sure, if its cell is neither. */
  screen(text: string, reading: Reading): Reading;
}

const FILLER = new Fault('filler_value');

const isValue = (reading: Reading): boolean => !(reading instanceof Fault);
const isSureText: Kind['isSure'] = (_, cell) => typeof cell === 'string' && isOrdinary(cell) && !isMark(cell);
const unlessMasked: Kind['screen'] = (text, reading) => maskIn(text) ?? reading;
const screenText: Kind['screen'] = (text, reading) => controlIn(text) ?? maskIn(text) ?? reading;

/** A list's items are read as a select, or as `item` if it has no options. */
const KINDS: Record<Exclude<TargetKind, 'list'> | 'name' | 'item', Kind> = {
  text: { createReader: () => exactText, isSure: isSureText, isNoValue: isMark, screen: screenText },
  item: {
    createReader: () => tidyText,
    createKeeper: () => exactText,
    isSure: isSureText,
    isNoValue: isMark,
    screen: screenText,
  },
  name: {
    createReader: createNameReader,
    createKeeper: ({ part }) => (part ? (cell) => partAsTyped(String(cell), part) : exactText),
    isSure: (_, cell) => typeof cell === 'string' && isOrdinary(cell) && !isMarkOrWord(cell),
    isNoValue: isMarkOrWord,
    screen: (text, reading) => controlIn(text) ?? shortMaskIn(text) ?? reading,
  },
  email: {
    createReader: () => readEmail,
    isSure: isOwnEmail,
    isNoValue: isMarkOrWord,
    screen: screenEmail,
  },
  phone: {
    createReader: (_, { country }) => createPhoneReader(country),
    isSure: (reading) => typeof reading === 'string' && !isFillerPhone(reading),
    isNoValue: isMarkOrWord,
    screen: (text, reading) => (isValue(reading) ? FILLER : unlessMasked(text, reading)),
  },
  number: {
    createReader: createNumberReader,
    isSure: (reading) => !(reading instanceof Fault) || reading.reason === 'ambiguous_number',
    isNoValue: isMark,
    screen: unlessMasked,
  },
  boolean: { createReader: () => readBoolean, isSure: isValue, isNoValue: isMark, screen: unlessMasked },
  date: {
    createReader: createDateReader,
    isSure: (reading) =>
      typeof reading === 'string' &&
      reading >= '1901' &&
      reading !== '1970-01-01' &&
      reading !== '1969-12-31',
    isNoValue: (text) => isMarkOrWord(text) || isNoDate(text),
    screen: (text, reading) => earlyYearIn(text) ?? unlessMasked(text, reading),
  },
  select: {
    createReader: ({ options = [] }) => createSelectReader(options),
    isSure: isValue,
    isNoValue: isMark,
    screen: screenText,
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
  const kind = singleKind(mapping);
  return KINDS[isName ? 'name' : kind === 'text' && mapping.kind === 'list' ? 'item' : kind];
}

function tidyText(cell: PlainCell): string | Fault {
  const text = exactText(cell);
  return typeof text === 'string' ? withoutLookalikes(text) : text;
}

function createNameReader({ part }: Mapping, _: Locale, evidence: Evidence): CellReader {
  if (!part) return tidyText;
  const isTitled = mostHaveTitles(evidence);
  return (cell) => {
    const text = tidyText(cell);
    return text instanceof Fault ? text : partOfName(text, part, isTitled);
  };
}
