// From a cell, as the file gave it, to the value that its mapping writes.
import { Fault } from '../../vocabulary/faults.js';
import type { Evidence } from '../columns/evidence.js';
import type { Locale, Mapping, Value } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { type CellReader, openCell, type PlainCell, type Reading } from './cell.js';
import { damageOf } from './damage.js';
import { unformat } from './formats.js';
import { kindOf, singleKind } from './kinds.js';
import { withinLength } from './length.js';
import { createListReader, gatherItems } from './list.js';
import { isMark, isUnknown } from './no-value.js';
import { asCell, createReplacer, repeats } from './replacements.js';
import { createUnixZeroTest } from './unix-zero.js';

export type { Reading };

/** All give null for a blank. */
interface Readers {
  /** For a cell of the file, once it is opened. */
  found(cell: Cell): Reading;
  /** For a value from the spec, which means what it says. */
  given(cell: PlainCell): Reading;
  /** For a cell that `values` maps to itself: it keeps its title, its separators and its spelling. */
  kept(cell: PlainCell): Reading;
}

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

function withReplacements(mapping: Mapping, { found, given, kept }: Readers): Readers['found'] {
  const replace = createReplacer(mapping);
  if (!replace) return found;
  return (cell) => {
    const replacement = replace(cell);
    if (replacement === undefined) return found(cell);
    return repeats(cell, replacement) ? kept(replacement) : given(replacement);
  };
}

function readersOf(mapping: Mapping, locale: Locale, evidence: Evidence): Readers {
  if (mapping.combine === 'count') return counters(locale);
  const single = singleReaders(mapping, locale, evidence);
  if (mapping.kind !== 'list') return single;

  const given = createListReader<PlainCell>(mapping, {}, single.given);
  const readItem = withReplacements(mapping, { ...single, given });
  return {
    found: createListReader(mapping, evidence, readItem),
    given,
    kept: (cell) => gatherItems([cell], single.kept),
  };
}

function counters({ timeZone }: Locale): Readers {
  const isUnixZero = createUnixZeroTest(timeZone);
  const given = (cell: PlainCell): Reading => (cell === '' ? null : 1);
  const found = (cell: Cell): Reading => {
    const text = typeof cell === 'object' ? cell.value : cell;
    return typeof text === 'string' && (isMark(text) || isUnixZero(text)) ? null : given(text);
  };
  return { found, given, kept: given };
}

function singleReaders(mapping: Mapping, locale: Locale, evidence: Evidence): Readers {
  const { createReader, createKeeper, isSure, isNoValue, screen } = kindOf(mapping);
  const fitted = (reader: CellReader): CellReader =>
    mapping.maxLength === undefined ? reader : withinLength(reader, mapping.maxLength);
  const read = fitted(createReader(mapping, locale, evidence));
  const keep = createKeeper ? fitted(createKeeper(mapping)) : read;
  const isUnixZero = createUnixZeroTest(locale.timeZone);

  const readPlain = (cell: PlainCell): Reading => {
    if (cell === '') return null;
    const reading = read(cell);
    if (isSure(reading, cell)) return reading;
    const text = String(cell);
    if (isNoValue(text)) return isUnknown(text) ? undefined : null;
    return isUnixZero(text) ? null : (damageOf(text) ?? screen(text, reading));
  };
  const attempt = (cell: PlainCell | Fault): Reading => (cell instanceof Fault ? cell : readPlain(cell));
  return {
    found(cell) {
      if (typeof cell !== 'object') return readPlain(cell);
      const [first, second] = unformat(cell, singleKind(mapping), evidence);
      const reading = attempt(first);
      return reading instanceof Fault && second !== undefined ? attempt(second) : reading;
    },
    given: (cell) => (cell === '' ? null : read(cell)),
    kept: (cell) => (cell === '' ? null : keep(cell)),
  };
}
