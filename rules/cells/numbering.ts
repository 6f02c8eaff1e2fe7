import {
  type CountryCode,
  getCountryCallingCode,
  Metadata,
  parsePhoneNumberFromString,
} from 'libphonenumber-js';
import { toAscii } from './ascii.js';

/**
 * National numbers where LINE is used most. They spare these countries libphonenumber's
 * parser, which is slow and accepts a mobile number that has lost a digit.
 */
const NATIONAL: Partial<Record<CountryCode, { pattern: string; example: string }>> = {
  TH: { pattern: '^0(?:[689][0-9]{8}|[2-57][0-9]{7,8})$', example: '0812345678' },
  JP: { pattern: '^0(?:[25-9]0[0-9]{8}|[1-9]{2}[0-9]{7})$', example: '09012345678' },
  TW: { pattern: '^0(?:9[0-9]{8}|[2-8][0-9]{7,8}|70[0-9]{8})$', example: '0912345678' },
};

const DIGITS = /^\+?\d+$/;
const IN_GROUPS = /^\+?[\d -]+\d\d$/;
const SEPARATORS = /[ ().[\]-]/g;
const DECIMAL_ZERO = /^(\+?\d+)[.,]0{1,2}$/;
/** 02-123-4567-8 is how Thai offices list two lines. Joined up, it would pass for one number. */
const THAI_LINE_RANGE = /^\(?0[ -]?[2-57](?:[ ().-]{0,2}\d){7}-\d$/;
const USUAL_EXIT_PREFIX = /^(?:00|\+)/;
/** Without its dashes and with a 0 before it, 2024-03-15 would be a number in Bangkok. */
const ISO_DATE = /^(?:19|20)\d\d-[01]\d-[0-3]\d$/;
const LONGEST_DIALLED = 22;

/** Whether a run of digits that begins with 02 to 09 is always its own key there. */
export function hasPlainNationalForm(country: CountryCode): boolean {
  return country in NATIONAL;
}

export function exampleNumber(country: CountryCode): string | undefined {
  return NATIONAL[country]?.example;
}

/** Reads and compares phone numbers as one country writes them. */
export class Phones {
  private readonly callingCode: string;
  private readonly pattern: RegExp | undefined;
  private readonly exitPrefix: RegExp;

  constructor(private readonly country: CountryCode) {
    const pattern = NATIONAL[country]?.pattern;
    const metadata = new Metadata();
    metadata.selectNumberingPlan(country);
    this.callingCode = getCountryCallingCode(country);
    this.pattern = pattern === undefined ? undefined : new RegExp(pattern);
    this.exitPrefix = new RegExp(`^(?:${metadata.numberingPlan?.IDDPrefix() ?? '00'})`);
  }

  /** The national digits, if the text is one number of this country. */
  national(text: string): string | undefined {
    if (this.pattern?.test(text)) return text;
    const dialled = this.dialled(text);
    if (!DIGITS.test(dialled)) return undefined;
    const national = this.home(dialled);
    if (national !== undefined || dialled[0] === '+') return national;
    const international = this.international(dialled);
    return international === undefined ? undefined : this.home(international);
  }

  /** National digits at home, + and digits abroad. Undefined unless the text is one valid number. */
  key(text: string): string | undefined {
    const national = this.national(text);
    if (national !== undefined) return national;
    const dialled = this.dialled(text);
    const international = DIGITS.test(dialled) ? this.international(dialled) : undefined;
    return international?.startsWith(`+${this.callingCode}`) ? undefined : international;
  }

  private dialled(text: string): string {
    if (DIGITS.test(text) || ISO_DATE.test(text)) return text;
    if (IN_GROUPS.test(text)) return text.replace(SEPARATORS, '');
    const ascii = toAscii(text);
    const typed = ascii[0] === "'" ? ascii.slice(1) : ascii;
    if (this.country === 'TH' && THAI_LINE_RANGE.test(typed)) {
      return `${typed.slice(0, -2).replace(SEPARATORS, '')}-${typed.at(-1)}`;
    }
    return DECIMAL_ZERO.exec(typed)?.[1] ?? typed.replace(SEPARATORS, '');
  }

  private home(dialled: string): string | undefined {
    const { pattern, callingCode } = this;
    if (!pattern) return this.parseHome(dialled);
    const withZero = (digits: string): string | undefined => {
      const national = digits[0] === '0' ? digits : `0${digits}`;
      return pattern.test(national) ? national : undefined;
    };
    const codeAt = dialled[0] === '+' ? 1 : dialled.startsWith('00') ? 2 : 0;
    // No number is long enough with its code and short enough without its zero to be read both ways.
    const afterCode = dialled.startsWith(callingCode, codeAt)
      ? withZero(dialled.slice(codeAt + callingCode.length))
      : undefined;
    return afterCode ?? withZero(dialled);
  }

  private parseHome(dialled: string): string | undefined {
    if (dialled.length > LONGEST_DIALLED) return undefined;
    const phone = parsePhoneNumberFromString(dialled, this.country);
    if (phone?.countryCallingCode !== this.callingCode || !phone.isPossible()) return undefined;
    return phone.formatNational().replace(/\D/g, '');
  }

  /** The + form of a number dialled with +, 00 or this country's own prefix for calls abroad. */
  private international(dialled: string): string | undefined {
    if (dialled.length > LONGEST_DIALLED) return undefined;
    const readings = new Set<string>();
    for (const prefix of [USUAL_EXIT_PREFIX, this.exitPrefix]) {
      if (!prefix.test(dialled)) continue;
      const phone = parsePhoneNumberFromString(dialled.replace(prefix, '+'));
      if (phone?.isValid()) readings.add(phone.number);
    }
    return readings.size === 1 ? [...readings][0] : undefined;
  }
}
