// What a row alone would make of its friend, told before the whole file has been read.

import { isFault } from '../../vocabulary/faults.js';
import { type ImportOptions, type MappingOptionName, mappingOptionRows } from '../../vocabulary/spec.js';
import { isCustom, type Stored } from '../changes/stored-values.js';
import { readsAlike } from '../columns/evidence.js';
import { type Findings, Survey } from '../columns/survey.js';
import type { Mapping, Plan, Value } from '../plan/plan.js';
import type { Layout, Row } from '../table.js';
import { RowReader } from './row-reader.js';

/** For each mapping, a stored value that the row would leave as it is. Undefined where that is any value. */
export type Expected = (Stored | undefined)[];

/**
 * Those under which a friend who holds the values of their only row is sure to be left alone. Any other option sends
 * every row the long way, so a new one is right by default.
 */
const ALLOWED: { mapping: MappingOptionName[]; modes: Mapping['mode'][]; job: (keyof ImportOptions)[] } = {
  mapping: ['mode', 'dateOrder', 'decimal', 'era', 'century', 'part', 'separators', 'values', 'onInvalid'],
  modes: ['set', 'fill', 'replace'],
  job: [
    'encoding',
    'delimiter',
    'sheet',
    'headerRow',
    'hiddenRows',
    'language',
    'duplicates',
    'again',
    'dryRun',
  ],
};

export function allowsShortcut({ also, mappings }: Plan, options: ImportOptions): boolean {
  const isAllowed = (mapping: Mapping): boolean =>
    (ALLOWED.modes.includes(mapping.mode) || (mapping.kind === 'list' && mapping.mode === 'add')) &&
    mappingOptionRows.every(([name]) => mapping[name] === undefined || ALLOWED.mapping.includes(name));
  return (
    !also &&
    mappings.every(isAllowed) &&
    Object.keys(options).every((name) => ALLOWED.job.some((known) => known === name))
  );
}

/** Reads rows by what the file's first rows show of its habits. */
export class ExpectedReader {
  private readonly reader: RowReader;

  constructor(plan: Plan, layout: Layout, firstRows: Row[]) {
    const survey = new Survey(plan, layout);
    for (const row of firstRows) if (!row.marks?.hidden) survey.see(row);
    this.reader = new RowReader(plan, layout, survey.findings());
  }

  /** Undefined for a row that has a fault or a mark, or gives nothing. */
  read(row: Row): Expected | undefined {
    if (row.marks || this.reader.isMalformed(row)) return undefined;
    const { mappings } = this.reader.plan;
    const readings = this.reader.read(row);
    if (readings.some(isFault) || readings.every((reading) => reading === undefined)) return undefined;
    return mappings.map((mapping, position) =>
      asStored(mapping, readings[position] as Value | null | undefined),
    );
  }

  /** The expectations of those rows that have one, each under its row's first key. */
  byKey(rows: Row[]): Map<string, Expected> {
    const expectations = new Map<string, Expected>();
    for (const row of rows) {
      const [[keys], expected] = [this.reader.readKeys(row.cells), this.read(row)];
      if (expected && Array.isArray(keys) && keys[0]) expectations.set(keys[0], expected);
    }
    return expectations;
  }

  /** False if a later row has shown another habit, so that some expectations may be wrong. */
  agreesWith({ padding, evidence }: Findings): boolean {
    const guessed = this.reader.findings;
    return (
      padding === guessed.padding &&
      evidence.every((whole, position) => readsAlike(whole, guessed.evidence[position] ?? {}))
    );
  }
}

/** As Postgres spells it. Any other spelling of the same value only sends its row the long way. */
function asStored(mapping: Mapping, value: Value | null | undefined): Stored | undefined {
  if (value === undefined || value === null) return value;
  if (!isCustom(mapping)) return String(value);
  return Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
    : JSON.stringify(value);
}
