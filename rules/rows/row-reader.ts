import type { Fault } from '../../vocabulary/faults.js';
import { asDateOfRow, createMomentReader } from '../cells/moment.js';
import { createCellReader, type Reading } from '../cells/read.js';
import { createHabitNotes } from '../columns/evidence.js';
import { type Findings, isMalformed } from '../columns/survey.js';
import { type Edits, editsOf, withExportModes } from '../exported/edits.js';
import { type IdFault, PurchaseIds } from '../orders/purchase-ids.js';
import { createWhere, type LeftOut } from '../orders/where.js';
import { keyIndexes } from '../plan/layout.js';
import { keysOf, type Plan } from '../plan/plan.js';
import type { Cell, Habit, Layout, Row } from '../table.js';
import { createKeyReader } from './keys.js';

/** Gives what each of the plan's keys reads in a row: none, one or several keys, or the cell's fault. */
export function createKeysReader(plan: Plan, layout: Layout): (cells: Cell[]) => (string[] | Fault)[] {
  const indexes = keyIndexes(layout);
  const readers = keysOf(plan).map((key) => createKeyReader(key, plan.locale));
  const edits = editsOf(plan, layout);
  return (cells) => readers.map((read, slot) => edits?.faultOf(cells) ?? read(cells[indexes[slot] ?? -1]));
}

/** Reads the rows of a file that has been surveyed. */
export class RowReader {
  /** With the modes that its file gives. */
  readonly plan: Plan;
  readonly readKeys: ReturnType<typeof createKeysReader>;
  /** Gives the moment of a row's `asOf` cell, which was read as `day`. */
  readonly readMoment: (row: Row, day: string) => number | undefined;
  private readonly where: ReturnType<typeof createWhere> | undefined;
  private readonly ids: PurchaseIds | undefined;
  private readonly edits: Edits | undefined;
  private readonly columns: {
    index: number;
    read(cell: Cell | undefined): Reading;
    habits(cell: Cell | undefined, isShifted: boolean): Habit[];
  }[];

  constructor(
    plan: Plan,
    readonly layout: Layout,
    readonly findings: Findings,
  ) {
    this.plan = withExportModes(plan, layout);
    this.edits = editsOf(plan, layout);
    this.readKeys = createKeysReader(plan, layout);
    this.where = layout.where && createWhere(layout);
    this.ids = layout.perIndexes && new PurchaseIds(layout.perIndexes, plan.locale);
    this.readMoment = createMomentReader(plan, layout);
    this.columns = this.plan.mappings.map((mapping, position) => {
      const { value } = mapping;
      if (value !== undefined) return { index: -1, read: () => value, habits: () => [] };
      const evidence = findings.evidence[position] ?? {};
      const read = createCellReader(mapping, plan.locale, evidence);
      return {
        index: layout.mappingIndexes[position] ?? -1,
        read: mapping.asOf ? (cell) => asDateOfRow(read(cell), plan.locale) : read,
        habits: createHabitNotes(mapping, plan.locale, evidence),
      };
    });
  }

  isMalformed(row: Row): boolean {
    return isMalformed(row, this.layout.header.length, this.findings.padding);
  }

  /** A malformed row's cells may be in the wrong columns, so `where` cannot judge it. */
  leftOut(row: Row): LeftOut | undefined {
    return this.where && !this.isMalformed(row) ? this.where(row) : undefined;
  }

  /** One reading for each mapping. A log's cell that went in with its original file asks nothing more. */
  read(row: Row): Reading[] {
    const { cells, marks } = row;
    const written = marks?.logged?.written;
    const readings = this.columns.map(({ index, read }) =>
      index < 0 ? read(undefined) : written?.includes(index) ? undefined : read(cells[index]),
    );
    this.ids?.of(row).forEach((id, position) => {
      if (typeof id === 'object' && typeof readings[position] === 'number') readings[position] = id.fault;
    });
    return this.edits?.only(cells, readings) ?? readings;
  }

  /** One for each mapping: the row's purchase, if the mapping has `per`. */
  readIds(row: Row): (string | IdFault | undefined)[] {
    return this.ids?.of(row) ?? [];
  }

  /** The column of the cell that gave a mapping this reading: its own, or that of a faulty id. */
  columnOf(row: Row, position: number, reading: Reading): number | undefined {
    const id = this.readIds(row)[position];
    return typeof id === 'object' && id.fault === reading ? id.column : this.layout.mappingIndexes[position];
  }

  /** What an error log must remember of the whole file, to read this row's cells as the file would. */
  habitsFor(row: Row): [column: number, habit: Habit][] {
    const isShifted = this.isMalformed(row);
    return this.columns.flatMap(({ index, habits }) =>
      habits(row.cells[index], isShifted).map((habit): [number, Habit] => [index, habit]),
    );
  }
}
