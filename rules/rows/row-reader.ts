import type { Fault } from '../../vocabulary/faults.js';
import { createCellReader, type Reading } from '../cells/read.js';
import { createHabitNotes } from '../columns/evidence.js';
import { type Findings, isMalformed } from '../columns/survey.js';
import { keyIndexes } from '../plan/layout.js';
import { keysOf, type Plan } from '../plan/plan.js';
import type { Cell, Habit, Layout, Row } from '../table.js';
import { createKeyReader } from './keys.js';

/** Gives what each of the plan's keys reads in a row: none, one or several keys, or the cell's fault. */
export function createKeysReader(plan: Plan, layout: Layout): (cells: Cell[]) => (string[] | Fault)[] {
  const indexes = keyIndexes(layout);
  const readers = keysOf(plan).map((key) => createKeyReader(key, plan.locale));
  return (cells) => readers.map((read, slot) => read(cells[indexes[slot] ?? -1]));
}

/** Reads the rows of a file that has been surveyed. */
export class RowReader {
  readonly readKeys: ReturnType<typeof createKeysReader>;
  private readonly columns: {
    index: number;
    read(cell: Cell | undefined): Reading;
    habits(cell: Cell | undefined, isShifted: boolean): Habit[];
  }[];

  constructor(
    readonly plan: Plan,
    readonly layout: Layout,
    readonly findings: Findings,
  ) {
    this.readKeys = createKeysReader(plan, layout);
    this.columns = plan.mappings.map((mapping, position) => {
      const { value } = mapping;
      if (value !== undefined) return { index: -1, read: () => value, habits: () => [] };
      const evidence = findings.evidence[position] ?? {};
      return {
        index: layout.mappingIndexes[position] ?? -1,
        read: createCellReader(mapping, plan.locale, evidence),
        habits: createHabitNotes(mapping, plan.locale, evidence),
      };
    });
  }

  isMalformed(row: Row): boolean {
    return isMalformed(row, this.layout.header.length, this.findings.padding);
  }

  /** One reading for each mapping. A log's cell that went in with its original file asks nothing more. */
  read({ cells, marks }: Row): Reading[] {
    const written = marks?.logged?.written;
    return this.columns.map(({ index, read }) =>
      index < 0 ? read(undefined) : written?.includes(index) ? undefined : read(cells[index]),
    );
  }

  /** What an error log must remember of the whole file, to read this row's cells as the file would. */
  habitsFor(row: Row): [column: number, habit: Habit][] {
    const isShifted = this.isMalformed(row);
    return this.columns.flatMap(({ index, habits }) =>
      habits(row.cells[index], isShifted).map((habit): [number, Habit] => [index, habit]),
    );
  }
}
