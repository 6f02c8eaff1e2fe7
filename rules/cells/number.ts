import { Fault } from '../../vocabulary/faults.js';
import { type Evidence, exampleOf } from '../columns/evidence.js';
import type { Locale, Mapping } from '../plan/plan.js';
import { COMMA_GROUPED, countryDecimal, isDash, opposite, PLAIN, parseAmount } from './amount.js';
import type { CellReader } from './cell.js';

const MAX_DIGITS = 15;
const NOT_DIGITS = /[฿$,]/g;

const INVALID = new Fault('invalid_number');
const TOO_PRECISE = new Fault('invalid_number.too_precise', { digits: MAX_DIGITS });
const DASH = new Fault('ambiguous_number.dash');

export function createNumberReader(mapping: Mapping, locale: Locale, evidence: Evidence): CellReader {
  const read = createAmountReader(mapping, locale, evidence);
  if (!mapping.modeIsDefault || !evidence['+']) return read;
  const mayBeChange = new Fault('ambiguous_number.plus', { example: exampleOf(evidence['+']) });
  return (cell) => {
    const value = read(cell);
    return value instanceof Fault ? value : mayBeChange;
  };
}

function createAmountReader({ decimal }: Mapping, { country }: Locale, evidence: Evidence): CellReader {
  const mark = decimal ?? countryDecimal(country);
  const otherMark = opposite(mark);
  const against = evidence[otherMark];
  const example = exampleOf(against);
  const againstOption = new Fault('invalid_number.against_decimal', { decimal: mark });
  return (cell) => {
    if (typeof cell === 'number') return fromNumberCell(cell);
    if (decimal !== ',' && PLAIN.test(cell)) return Number(cell) || 0;
    if (mark === '.' && !against && COMMA_GROUPED.test(cell)) return Number(cell.replace(NOT_DIGITS, ''));
    const readings = parseAmount(cell);
    if (!readings) return isDash(cell) ? DASH : INVALID;
    const usual = readings[mark];
    const other = readings[otherMark];
    if (usual === undefined) return other === undefined ? INVALID : decimal ? againstOption : toNumber(other);
    if (decimal || !against || other === undefined || other === usual) return toNumber(usual);
    return new Fault('ambiguous_number.decimal', { usual: Number(usual), other: Number(other), example });
  };
}

function toNumber(spelling: string): number | Fault {
  const value = Number(spelling);
  if (spelling.length <= MAX_DIGITS && !spelling.includes('e')) return value || 0;
  const significant = spelling.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '').length;
  if (significant === 0) return 0;
  if (significant > MAX_DIGITS) return TOO_PRECISE;
  return Number.isFinite(value) && Math.abs(value) >= 1e-307 ? value : INVALID;
}

function fromNumberCell(cell: number): number | Fault {
  if (!Number.isFinite(cell)) return INVALID;
  if (Number.isInteger(cell)) return Math.abs(cell) < 1e15 ? cell || 0 : toNumber(cell.toExponential());
  // A formula's 0.30000000000000004 is the 0.3 that Excel shows.
  return Number(cell.toPrecision(MAX_DIGITS));
}
