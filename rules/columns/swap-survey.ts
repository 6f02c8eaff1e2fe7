// Excel in a month-first locale opens 03/04/1990 as 4 March, and leaves 25/03/1990 as text.
import { openText } from '../cells/cell.js';
import { daysOf, isNoDate, splitDate } from '../cells/days.js';
import { createReplacer, type Replacer } from '../cells/replacements.js';
import type { Mapping } from '../plan/plan.js';
import type { Cell } from '../table.js';
import type { Evidence } from './evidence.js';

const FEWEST_DATE_CELLS = 3;
/** How a workbook's reader gives a date cell whose day cannot be a month. */
const LATE_DATE_CELL = /^\d{4}-\d\d-(?:1[3-9]|[23]\d)/;
const FIRST_NUMBER = /^\d\d?(?!\d)/;

/** Tells whether Excel has turned only a column's early days into date cells, and so swapped them. */
export class SwapSurvey {
  private readonly replace: Replacer | undefined;
  private dateCells = 0;
  private hasLateText = false;
  private isRuledOut = false;

  constructor(mapping: Mapping) {
    this.replace = createReplacer(mapping);
  }

  see(cell: Cell | undefined): void {
    if (typeof cell === 'object' && cell.format === 'date') this.dateCells++;
    else if (typeof cell === 'string' && !this.isRuledOut) this.seeText(cell);
  }

  /** `noted` is what an error log says of the original file, whose verdict stands. */
  evidence(noted: Map<string, number>): Evidence {
    if (noted.has('swapped')) return { swapped: {} };
    if (this.dateCells === 0) return {};
    const isSwapped = this.dateCells >= FEWEST_DATE_CELLS && this.hasLateText && !this.isRuledOut;
    return isSwapped && !noted.has('unswapped') ? { swapped: {} } : { unswapped: {} };
  }

  private seeText(cell: string): void {
    const text = openText(cell);
    const date = splitDate(text)?.date;
    if (!date || !daysOf(date) || this.replace?.(text) !== undefined) return;
    const first = Number(FIRST_NUMBER.exec(date)?.[0]);
    if (first <= 12 || LATE_DATE_CELL.test(date)) this.isRuledOut = !isNoDate(text);
    else if (first > 12) this.hasLateText ||= !isNoDate(text);
  }
}
