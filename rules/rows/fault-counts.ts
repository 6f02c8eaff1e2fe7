import type { Reason } from '../../vocabulary/faults.js';
import { faultCounter, type Tally } from '../stats.js';
import { cellText, type Row } from '../table.js';
import { cleanText } from '../text.js';
import type { RowReader } from './row-reader.js';
import { problemLabel } from './skipped-row.js';
import { type Problem, reasonOf, type Verdict } from './verdict.js';

const LONGEST_VALUE = 200;

/** Counts logged rows, their faulty cells and, for a check, in which rows each value is at fault. */
export class FaultCounts {
  /** By the fault's counter, then by the cell's text. */
  readonly values = new Map<string, Map<string, number[]>>();
  private readonly counters = new Map<Reason, string[]>();

  constructor(
    private readonly reader: RowReader,
    private readonly tally: Tally,
    private readonly options: { withValues: boolean },
  ) {}

  add(row: Row, verdict: Verdict): void {
    const { tally } = this;
    if (verdict.wentIn) {
      tally.add('skipped_cells', verdict.problems.length);
    } else {
      tally.add(reasonOf(verdict));
      tally.add('processed');
    }
    for (const problem of verdict.problems) {
      if (problem.column === undefined || problem.isFaultyCell === false) continue;
      const counter = this.counterOf(problem, problem.column);
      tally.add(counter);
      if (!this.options.withValues) continue;
      const texts = this.values.get(counter) ?? new Map<string, number[]>();
      const text = faultyText(row, problem, problem.column);
      const rows = texts.get(text) ?? [];
      rows.push(row.number);
      this.values.set(counter, texts.set(text, rows));
    }
  }

  /** Remembered, as a file may have a thousand faulty cells in every row. */
  private counterOf(problem: Problem, column: number): string {
    const { reason } = problem.fault;
    if (column < 0) return faultCounter(problemLabel(this.reader.layout.header, problem), reason);
    const byColumn = this.counters.get(reason) ?? [];
    this.counters.set(reason, byColumn);
    byColumn[column] ??= faultCounter(problemLabel(this.reader.layout.header, problem), reason);
    return byColumn[column];
  }
}

/** In a list it is one item that is at fault, and that a replacement would name. */
function faultyText({ cells }: Row, { fault }: Problem, column: number): string {
  const { item } = (fault.params ?? {}) as { item?: string };
  return cleanText((item ?? cellText(cells[column] ?? '')).slice(0, LONGEST_VALUE));
}
