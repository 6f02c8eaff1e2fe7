// From a cell, as the file gave it, to the value that its mapping writes.
import { Fault } from '../../vocabulary/faults.js';
import type { Evidence } from '../columns/evidence.js';
import type { Locale, Mapping, Value } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { openCell, type PlainCell, type Reading } from './cell.js';
import { damageOf } from './damage.js';
import { unformat } from './formats.js';
import { kindOf, singleKind } from './kinds.js';
import { withinLength } from './length.js';
import { createListReader, gatherItems } from './list.js';
import { isMark, isUnknown } from './no-value.js';
import { asCell, createReplacer } from './replacements.js';

export type { Reading };

/** Both give null for a blank. */
interface Readers {
  /** For a cell of the file, once it is opened. */
  found(cell: Cell): Reading;
  /** For a value from the spec, which means what it says. */
  given(cell: PlainCell): Reading;
}

const COUNTERS: Readers = {
  found: (cell) => {
    const text = typeof cell === 'object' ? cell.value : cell;
    return typeof text === 'string' && (text === '' || isMark(text)) ? null : 1;
  },
  given: (cell) => (cell === '' ? null : 1),
};

export function createCellReader(
  mapping: Mapping,
  locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined) => Reading {
  const read = withReplacements(mapping, readersOf(mapping, locale, evidence));
  const clears = mapping.mode === 'replace';
  return (cell) => {
    if (cell === undefined) return undefined;
    const reading = read(openCell(cell));
    return clears ? reading : (reading ?? undefined);
  };
}

/** Reads a mapping's `value`. Each text of an array is one item of a list. */
export function readGiven(mapping: Mapping, locale: Locale, given: Value): Reading {
  if (Array.isArray(given) && mapping.kind !== 'list') return new Fault('type_conflict.given_list');
  const cells = [given].flat().map(asCell);
  const damage = cells.map((cell) => damageOf(String(cell))).find((fault) => fault !== undefined);
  const reading = Array.isArray(given)
    ? gatherItems(cells, singleReaders(mapping, locale, {}).given)
    : readersOf(mapping, locale, {}).given(asCell(given));
  return damage ?? (mapping.mode === 'replace' ? reading : (reading ?? undefined));
}

function withReplacements(mapping: Mapping, { found, given }: Readers): Readers['found'] {
  const replace = createReplacer(mapping);
  if (!replace) return found;
  return (cell) => {
    const replacement = replace(cell);
    return replacement === undefined ? found(cell) : given(replacement);
  };
}

function readersOf(mapping: Mapping, locale: Locale, evidence: Evidence): Readers {
  if (mapping.combine === 'count') return COUNTERS;
  const single = singleReaders(mapping, locale, evidence);
  if (mapping.kind !== 'list') return single;

  const given = createListReader<PlainCell>(mapping, {}, single.given);
  const readItem = withReplacements(mapping, { found: single.found, given });
  return { found: createListReader(mapping, evidence, readItem), given };
}

function singleReaders(mapping: Mapping, locale: Locale, evidence: Evidence): Readers {
  const { createReader, isSure, isNoValue } = kindOf(mapping);
  const ofKind = createReader(mapping, locale, evidence);
  const read = mapping.maxLength === undefined ? ofKind : withinLength(ofKind, mapping.maxLength);

  const readPlain = (cell: PlainCell): Reading => {
    if (cell === '') return null;
    const reading = read(cell);
    if (isSure(reading)) return reading;
    const text = String(cell);
    if (isNoValue(text)) return isUnknown(text) ? undefined : null;
    return damageOf(text) ?? reading;
  };
  const attempt = (cell: PlainCell | Fault): Reading => (cell instanceof Fault ? cell : readPlain(cell));
  return {
    found(cell) {
      if (typeof cell !== 'object') return readPlain(cell);
      const [first, second] = unformat(cell, singleKind(mapping));
      const reading = attempt(first);
      return reading instanceof Fault && second !== undefined ? attempt(second) : reading;
    },
    given: (cell) => (cell === '' ? null : read(cell)),
  };
}
