import type { CountryCode } from 'libphonenumber-js';
import { Fault } from '../../vocabulary/faults.js';
import type { Evidence } from '../evidence.js';
import { toAscii } from './ascii.js';
import type { CellReader } from './cell.js';

type Mark = '.' | ',';
/** The number in JavaScript's spelling, under each decimal mark that the cell allows. */
type Readings = Record<Mark, string | undefined>;

const MARK_NAMES = { '.': 'point', ',': 'comma' };
const MAX_DIGITS = 15;
const LONGEST_NUMBER = 100;

const INVALID = new Fault('invalid_number', 'is not a number. Write one in digits, like 1234.5 or -20.');
const TOO_PRECISE = new Fault(
  'invalid_number',
  `has more than ${MAX_DIGITS} digits. Round it, or import it into a text attribute.`,
);

// The commonest spellings skip the parser. Both stay within 15 digits, and leave out the doubtful 1.234.
const PLAIN = /^-?\d{1,13}(?:\.\d\d?)?$/;
const COMMA_GROUPED = /^[฿$]?[1-9]\d{0,2}(?:,\d{3}){0,3}(?:\.\d\d?)?$/;
const NOT_DIGITS = /[฿$,]/g;
const CURRENCY = String.raw`(?:(?:US|NT|HK|AU|[SAR])?\$|\p{Sc}|บาท|บ\.|円|元|baht|yen|THB|JPY|TWD|NTD|USD|EUR|GBP|SGD|CNY)`;
const AMOUNT = new RegExp(
  `^(?<before>[-+( ]*)(?<unit>${CURRENCY})?(?<between>[-+( ]*)` +
    String.raw`(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:E(?<exponent>[-+]?\d+)|(?<noFraction>\.-?|,-))?` +
    String.raw`(?<closed> *\))? *(?<unitAfter>${CURRENCY})?(?<closedAfter> *\))?$`,
  'iu',
);
/** By sign and brackets, in their order. Accountants put a negative amount in brackets. */
const SIGNS = new Map([
  ['', ''],
  ['+', ''],
  ['-', '-'],
  ['()', '-'],
]);
const SPELLINGS = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d+))?$/,
};

export function countryDecimal(country: CountryCode): Mark {
  const { language } = new Intl.Locale('und', { region: country }).maximize();
  const format = new Intl.NumberFormat(`${language}-${country}`, { numberingSystem: 'latn' });
  return format.format(0.5).includes(',') ? ',' : '.';
}

/** Whether a cell is a number only with the other decimal mark. */
export function goesAgainst(mark: Mark, text: string): boolean {
  if (mark === '.' && (PLAIN.test(text) || COMMA_GROUPED.test(text))) return false;
  const readings = parse(text);
  return readings !== undefined && readings[mark] === undefined && readings[opposite(mark)] !== undefined;
}

export function createNumberReader(
  option: Mark | undefined,
  country: CountryCode,
  evidence: Evidence,
): CellReader {
  const mark = option ?? countryDecimal(country);
  const otherMark = opposite(mark);
  const against = evidence[otherMark];
  const againstOption = new Fault(
    'invalid_number',
    `does not fit the decimal ${MARK_NAMES[mark]} chosen for this column. Write it like 1234${mark}5, or change that choice.`,
  );
  return (cell) => {
    if (typeof cell === 'number') return fromNumberCell(cell);
    if (option !== ',' && PLAIN.test(cell)) return Number(cell) || 0;
    if (mark === '.' && !against && COMMA_GROUPED.test(cell)) return Number(cell.replace(NOT_DIGITS, ''));
    const readings = parse(cell);
    const usual = readings?.[mark];
    const other = readings?.[otherMark];
    if (usual === undefined) return other === undefined ? INVALID : option ? againstOption : toNumber(other);
    if (option || !against || other === undefined || other === usual) return toNumber(usual);
    return new Fault(
      'ambiguous_number',
      `could be ${Number(usual)} or ${Number(other)}, as the column also has ${against}. Choose the column's decimal mark.`,
    );
  };
}

export function opposite(mark: Mark): Mark {
  return mark === '.' ? ',' : '.';
}

function parse(text: string): Readings | undefined {
  const parts = text.length <= LONGEST_NUMBER ? AMOUNT.exec(toAscii(text))?.groups : undefined;
  if (!parts || (parts.unit && parts.unitAfter)) return undefined;
  const { before, between, closed = '', closedAfter = '', digits = '', exponent, noFraction } = parts;
  const sign = SIGNS.get(`${before}${between}${closed}${closedAfter}`.replaceAll(' ', ''));
  if (sign === undefined) return undefined;
  const readWith = (mark: Mark): string | undefined => {
    const match = SPELLINGS[mark].exec(digits);
    // A price such as 1.234,- ends in its decimal mark.
    if (!match || (noFraction && noFraction[0] !== mark)) return undefined;
    const [, grouped = '', , fraction = '0'] = match;
    const whole = grouped.replace(/\D/g, '');
    if (exponent === undefined) return `${sign}${whole}.${fraction}`;
    // Nobody groups thousands before an exponent, so 1.234E+05 has one reading.
    return whole === grouped ? `${sign}${whole}.${fraction}e${exponent}` : undefined;
  };
  return { '.': readWith('.'), ',': readWith(',') };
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
