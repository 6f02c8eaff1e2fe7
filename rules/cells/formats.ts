import { Fault } from '../../vocabulary/faults.js';
import type { TargetKind } from '../../vocabulary/spec.js';
import type { Evidence } from '../columns/evidence.js';
import type { FormattedCell } from '../table.js';
import { DAMAGED_NUMBER, isExact, type PlainCell, shownText } from './cell.js';
import { isNoDate } from './days.js';

/** What to read a cell as, and what instead if that is refused. */
type Attempts = [PlainCell | Fault, (PlainCell | Fault)?];

const BARE_YEAR = new Fault('invalid_date.bare_year');
const HIDDEN_PART = new Fault('ambiguous_date.hidden_part');
const HALF_SWAPPED = new Fault('ambiguous_date.half_swapped');
const MADE_DATE = new Fault('damaged_text.made_date');

/** What a workbook's cell with a format means to a kind of target. */
export function unformat(cell: FormattedCell, kind: TargetKind, evidence: Evidence = {}): Attempts {
  const shown = shownText(cell);
  switch (cell.format) {
    case 'date':
      return [
        evidence.swapped && cell.value.slice(5, 7) !== cell.value.slice(8, 10) ? HALF_SWAPPED : cell.value,
      ];
    case 'number':
      return formattedNumber(cell.value, shown, kind);
    case 'partial_date':
      if (kind === 'date') return [HIDDEN_PART];
      if (kind === 'select') return [shown, MADE_DATE];
      // The other kinds refuse a date themselves, but might take a shown `12.3` for a number.
      return [kind === 'text' ? MADE_DATE : cell.value];
    case 'early_date':
      return [isNoDate(cell.value) ? '' : BARE_YEAR];
  }
}

function formattedNumber(value: number, shown: string, kind: TargetKind): Attempts {
  if (kind === 'number' || kind === 'boolean' || kind === 'date') return [value];
  if (!isExact(value)) return [DAMAGED_NUMBER];
  // A format may add a label, which a phone does without, or a country code, which it does not.
  if (kind === 'phone') return [shown.replace(/[^\d+%]/g, '') === String(value) ? value : shown];
  return kind === 'select' ? [shown, value] : [shown];
}
