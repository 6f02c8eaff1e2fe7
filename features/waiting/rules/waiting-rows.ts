// Which of a file's rows wait, and what is kept of each.

import { originOf, usedIndexes } from '../../../rules/plan/layout.js';
import type { Key, Plan } from '../../../rules/plan/plan.js';
import { addsWithoutIds, counts, keyField, keysOf } from '../../../rules/plan/plan.js';
import type { Duplicates } from '../../../rules/rows/combiners.js';
import { createKeysReader, type RowReader } from '../../../rules/rows/row-reader.js';
import type { Cell, Layout, MatchedRow, Row } from '../../../rules/table.js';

export interface WaitingRow {
  /** Without the cells that its job does not read, so that a till's other columns may change from night to night. */
  row: Row;
  /** Each begins with its `keyPrefix`. */
  keys: string[];
  /** What it adds to numbers without `per`, if anything. */
  adds?: string;
}

export function keyPrefix(key: Key): string {
  return `${keyField(key)} `;
}

export function createKeyTexts(plan: Plan, layout: Layout): (cells: Cell[]) => string[] {
  const [prefixes, readKeys] = [keysOf(plan).map(keyPrefix), createKeysReader(plan, layout)];
  return (cells) =>
    readKeys(cells).flatMap((read, slot) =>
      Array.isArray(read) ? read.map((text) => prefixes[slot] + text) : [],
    );
}

/** Gives undefined for a row that does not wait. */
export function createWaitingRule(reader: RowReader): (row: MatchedRow) => WaitingRow | undefined {
  const { plan, layout } = reader;
  const used = new Set([...usedIndexes(layout), layout.exported?.stampIndex]);
  const keyTexts = createKeyTexts(plan, layout);
  const adding = [...plan.mappings.entries()].filter(([, mapping]) => addsWithoutIds(mapping));
  const setsTotal = plan.mappings.some((mapping) => counts(mapping) && mapping.mode !== 'add');

  /** A cancelled order may take back one that waits in an earlier file. */
  function takesBack(row: Row): boolean {
    return setsTotal || reader.readIds(row).some((id) => typeof id === 'string');
  }

  return (row) => {
    if (row.outcome !== 'none' || row.marks?.hidden) return undefined;
    const leftOut = reader.leftOut(row);
    if (leftOut && !(leftOut === 'status' && takesBack(row))) return undefined;
    const keys = keyTexts(row.cells);
    if (keys.length === 0) return undefined;

    const kept = {
      number: row.number,
      cells: row.cells.map((cell, at) => (used.has(at) ? cell : '')),
      marks: row.marks,
    };
    if (adding.length === 0) return { row: kept, keys };
    // What is added is known by its file and row, whether it comes late or in the error log.
    const logged = { habits: [], written: [], ...row.marks?.logged, origin: originOf(row, layout) };
    const readings = reader.read(row);
    const amounts = adding.flatMap(([at, { target }]) =>
      typeof readings[at] === 'number' && readings[at] !== 0 ? `${target.name} ${readings[at]}` : [],
    );
    return {
      row: { ...kept, marks: { ...row.marks, logged } },
      keys,
      adds: leftOut ? undefined : amounts.join() || undefined,
    };
  };
}

/** Then a row is another file's only if it has the same number there. */
export function orderMatters({ mappings }: Plan, duplicates: Duplicates | undefined): boolean {
  return (
    duplicates === 'merge' ||
    mappings.some(({ combine, asOf }) => asOf || combine === 'first' || combine === 'last')
  );
}
