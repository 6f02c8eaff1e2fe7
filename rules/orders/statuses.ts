// Counts what the status columns of a file say.

import type { Statuses } from '../../vocabulary/reports.js';
import { clip } from '../../words/quoting.js';
import { openText } from '../cells/cell.js';
import { columnLabel } from '../rows/verdict.js';
import { cellText, type Layout, type Row } from '../table.js';
import { cleanText, columnName } from '../text.js';
import { CANCELLED, isStatusColumn } from './columns.js';
import type { LeftOut } from './where.js';

const MOST_COLUMNS = 5;
const MOST_STATUSES = 50;
const LONGEST_STATUS = 200;

interface Column {
  index: number;
  /** By the cell's text. */
  counts: Map<string, number>;
  /** The first status that says cancelled in a row which no other status leaves out. */
  cancelled?: string;
}

/** Joins the texts that differ only in case or spaces, and puts the commonest first. */
export function commonestValues(counts: Iterable<[text: string, count: number]>): Statuses['values'] {
  const values = new Map<string, Statuses['values'][number]>();
  for (const [text, count] of counts) {
    const value = clip(openText(text), LONGEST_STATUS);
    const known = values.get(columnName(value)) ?? { value, count: 0 };
    values.set(columnName(value), { ...known, count: known.count + count });
  }
  return [...values.values()].sort((a, b) => b.count - a.count).slice(0, MOST_STATUSES);
}

export class StatusSurvey {
  private readonly columns: Column[];

  constructor(private readonly layout: Layout) {
    const indexes = layout.header.flatMap((name, index) => (isStatusColumn(name) ? index : []));
    this.columns = indexes.slice(0, MOST_COLUMNS).map((index) => ({ index, counts: new Map() }));
  }

  see({ cells }: Row, leftOut: LeftOut | undefined): void {
    for (const column of this.columns) {
      const text = cellText(cells[column.index] ?? '');
      const count = column.counts.get(text) ?? 0;
      // Spellings that differ only in case or spaces are joined at the end.
      if (count > 0 || column.counts.size < 4 * MOST_STATUSES) column.counts.set(text, count + 1);
      if (leftOut !== 'status' && column.cancelled === undefined && CANCELLED.test(text))
        column.cancelled = text;
    }
  }

  /** For each column, the commonest first. */
  statuses(): Statuses[] {
    return this.columns.map(({ index, counts }) => ({
      column: columnLabel(this.layout.header, index),
      values: commonestValues(counts),
    }));
  }

  /** A column that says an order was cancelled, though the job has no `where` on it. */
  unheeded(): { column: string; status: string } | undefined {
    const { header, where = [] } = this.layout;
    const column = this.columns.find(
      ({ index, cancelled }) => cancelled && !where.some((test) => test.index === index),
    );
    return (
      column && { column: columnLabel(header, column.index), status: clip(cleanText(column.cancelled ?? '')) }
    );
  }
}
