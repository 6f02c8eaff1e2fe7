import { getFormatInfo, tokenize } from 'numfmt';

/** What a number format says that a cell's number is. */
export type NumberStyle =
  | { kind: 'number' | 'date' | 'time' | 'duration' }
  /** `padded` keeps leading zeros, `worded` adds a percent sign or text, and `partial_date` hides a part. */
  | { kind: 'padded' | 'worded' | 'partial_date'; pattern: string };

type Token = { type: string; value: string };

const PLAIN: NumberStyle = { kind: 'number' };
/** Built-in formats are not written into the file. From 27 on, they are those of East Asia and Thailand. */
const BUILT_IN: [style: NumberStyle, ids: number[]][] = [
  [{ kind: 'date' }, [14, 15, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 77, 81]],
  [{ kind: 'time' }, [18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80]],
  [{ kind: 'duration' }, [46, 79]],
  [{ kind: 'worded', pattern: '0%' }, [9, 67]],
  [{ kind: 'worded', pattern: '0.00%' }, [10, 68]],
  [{ kind: 'partial_date', pattern: 'd-mmm' }, [16, 73]],
  [{ kind: 'partial_date', pattern: 'mmm-yy' }, [17, 74]],
  [{ kind: 'partial_date', pattern: 'yyyy"年"m"月"' }, [34, 55]],
  [{ kind: 'partial_date', pattern: 'm"月"d"日"' }, [35, 56]],
];
/** Excel's own limit. */
const MAX_PATTERN_LENGTH = 255;
/** Thai letters for day, month and year, and LibreOffice's name of a calendar. numfmt knows neither. */
const THAI_DATE = /^(?:\[[^\]]*\])*(?:ว{1,4}|ด{1,5}|ป{2,4})[-/.\\ ]+[วดป]/;
const THAI_LETTERS: Record<string, string> = { ว: 'd', ด: 'm', ป: 'b' };
const CALENDAR = /\[~[a-z]+\]/gi;
/** Nor does it know LibreOffice's choice of digits, or more of a second than its thousandths. */
const NATIVE_DIGITS = /\[NatNum\d+[^\]]*\]/gi;
const SECOND_FRACTION = /(?<=s\]?)\\?[.,]0+/gi;
const QUANTITY_TOKENS = new Set(['POINT', 'GROUP', 'SCALE', 'PERCENT', 'EXP']);
const TEXT_TOKENS = new Set(['STRING', 'ESCAPED', 'CHAR', 'DIGIT', 'MINUS', 'PLUS', 'PAREN', 'PERCENT']);
/** An amount stays a number, whatever its currency's sign. */
const BEYOND_CURRENCY = /[^\s\p{Sc}]/u;
/** Zeros beside words are `worded`, which a number target can still read. */
const LETTER = /\p{L}/u;

/** A workbook's cell styles. Each format is worked out when a cell first needs it, as there may be 200,000. */
export class NumberStyles {
  private readonly known = new Map<number, NumberStyle>();

  constructor(
    private readonly formatIds: number[],
    private readonly patterns: Map<number, string | undefined>,
  ) {}

  at(index: number): NumberStyle {
    const id = this.formatIds[index] ?? 0;
    let style = this.known.get(id);
    if (!style) {
      const pattern = this.patterns.get(id);
      style =
        pattern === undefined
          ? (BUILT_IN.find(([, ids]) => ids.includes(id))?.[0] ?? PLAIN)
          : styleOf(pattern);
      this.known.set(id, style);
    }
    return style;
  }
}

function styleOf(stored: string): NumberStyle {
  if (stored.length > MAX_PATTERN_LENGTH) return PLAIN;
  const written = stored.replace(NATIVE_DIGITS, '').replace(SECOND_FRACTION, '');
  const isThaiDate = THAI_DATE.test(written);
  const pattern = (isThaiDate ? written.replace(/[วดป]/g, (letter) => THAI_LETTERS[letter] ?? '') : written)
    .replace(CALENDAR, '')
    // In Thai Excel, this asks for Thai digits.
    .replace(/(?<=^|;)t(?=[#0])/g, '');
  const { type } = getFormatInfo(pattern);
  if (type === 'error') return isThaiDate || written.search(CALENDAR) >= 0 ? { kind: 'date' } : PLAIN;

  const all: Token[] = tokenize(pattern);
  const end = all.findIndex((token) => token.type === 'BREAK');
  const tokens = end < 0 ? all : all.slice(0, end);
  if (type === 'date' || type === 'datetime')
    return showsWholeDate(all) ? { kind: 'date' } : { kind: 'partial_date', pattern };
  if (type === 'time') return { kind: all.some((token) => token.type === 'DURATION') ? 'duration' : 'time' };
  const text = tokens.map((token) => (TEXT_TOKENS.has(token.type) ? token.value : '')).join('');
  if (type === 'number' && padsWithZeros(all) && !LETTER.test(text)) return { kind: 'padded', pattern };
  return BEYOND_CURRENCY.test(text) && type !== 'fraction' && type !== 'text'
    ? { kind: 'worded', pattern }
    : PLAIN;
}

/** `e` and `b` are the years of an era and of the Buddhist calendar. `ddd` is only a weekday. */
function showsWholeDate(tokens: Token[]): boolean {
  const parts = tokens.filter(({ type }) => type === 'DATETIME').map(({ value }) => value);
  return [/^[yeb]/i, /^m/i, /^dd?$/i].every((part) => parts.some((value) => part.test(value)));
}

/** True of `00000`, `0#-####-####` and `"0"#`, with which people keep a code's or phone's leading zero. */
function padsWithZeros(tokens: Token[]): boolean {
  if (tokens.some((token) => QUANTITY_TOKENS.has(token.type))) return false;
  const digits = tokens.map(({ type, value }) =>
    type === 'BREAK' ? ';' : /^[0#]+$/.test(value) ? value : '',
  );
  return /^[^;]*0[0#]/.test(digits.join(''));
}
