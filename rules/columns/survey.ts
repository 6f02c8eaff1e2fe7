import { watchesOf } from '../cells/habits.js';
import { type Plan, targetName } from '../plan/plan.js';
import type { Cell, Layout, Row } from '../table.js';
import { isBlank } from '../text.js';
import { ColumnSurvey } from './column-survey.js';
import { countOf, type Evidence } from './evidence.js';

/** What only the whole file can tell. Plain JSON. */
export interface Findings {
  /** How many blank cells every data row has past the header's last column. A short row has no say. */
  padding: number;
  /** One for each of the plan's mappings. */
  evidence: Evidence[];
}

/** Sees every data row once, before any row is checked. */
export class Survey {
  private padding = Number.POSITIVE_INFINITY;
  private readonly width: number;
  private readonly columns: (ColumnSurvey | undefined)[];
  private readonly watched: ColumnSurvey[];

  constructor({ mappings, locale }: Plan, { header, mappingIndexes }: Layout) {
    this.width = header.length;
    this.columns = mappings.map((mapping, position) => {
      const index = mappingIndexes[position] ?? -1;
      if (index < 0) return undefined;
      const watches = watchesOf(mapping, locale);
      return watches.length > 0 || mapping.kind === 'date'
        ? new ColumnSurvey(mapping, index, watches)
        : undefined;
    });
    this.watched = this.columns.filter((column) => column !== undefined);
  }

  /** A row that `where` leaves out shows the shape of the file, but its cells are not looked at. */
  see(row: Row, isLeftOut = false): void {
    const { cells, marks } = row;
    if (marks?.logged) for (const column of this.watched) column.readNotes(marks.logged.habits);

    const padding = cells.length < this.width ? this.padding : this.paddingOf(cells);
    if (padding < this.padding) {
      // Every earlier row with padding turns out to be too long, so its cells may be in the wrong columns.
      this.padding = padding;
      for (const column of this.watched) column.forgetPaddedRows();
    }
    if (isLeftOut || isMalformed(row, this.width, this.padding)) return;
    for (const column of this.watched) column.see(row, cells.length > this.width);
  }

  findings(): Findings {
    return {
      padding: Number.isFinite(this.padding) ? this.padding : 0,
      evidence: this.columns.map((column) => column?.evidence() ?? {}),
    };
  }

  private paddingOf(cells: Cell[]): number {
    let end = cells.length;
    while (end > this.width && isBlank(cells[end - 1])) end--;
    return cells.length - end;
  }
}

export function signsByTarget({ mappings }: Plan, { evidence }: Findings): Layout['signs'] {
  const counts = mappings.map(
    ({ target }, at) => [targetName(target), countOf(evidence[at]?.['+'])] as const,
  );
  const signed = counts.filter(([, count]) => count > 0);
  return signed.length > 0 ? Object.fromEntries(signed) : undefined;
}

/** Whether a row's cells may be cut short, or in the wrong columns. */
export function isMalformed({ cells, marks }: Row, width: number, padding: number): boolean {
  return cells.length > width + padding || marks?.cutOff === true;
}
