// Finds keys in any text, however they are spelt there.
import { type CountryCode, getCountryCallingCode, parsePhoneNumberFromString } from 'libphonenumber-js';
import { caseless, type KeyValue, keyOf } from './keys.js';

const GAP = String.raw`[ ().[\]-]{0,3}`;
const LAST_DIGITS = 7;
/** A member number such as 1001 is also a price, so it counts only in a column of member numbers. */
const DISTINCTIVE = /^(?:(?=.*\d)(?=.*\p{L}).{5,}|.{9,})$/u;

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function spaced(digits: string): string {
  return [...digits].join(GAP);
}

function phonePattern(text: string, country: CountryCode): string {
  const phone = parsePhoneNumberFromString(text, country);
  const national = phone?.nationalNumber ?? text.replace(/\D/g, '');
  const home = getCountryCallingCode(country);
  const code = phone?.countryCallingCode ?? home;
  const withCode = `(?:0\\d{1,4}${GAP})?${code}${GAP}`;
  // After another country's code, the same digits are someone else's number.
  const start = code === home ? `(?:${withCode}|(?<!\\+\\d{1,3}${GAP}))` : withCode;
  return `(?<!\\d)${start}(?:0${GAP})?${spaced(national.replace(/^0/, ''))}(?!\\d)`;
}

/** Undefined for a key that is too common a text to be looked for everywhere. */
function patternOf({ field, text }: KeyValue, country: CountryCode): string | undefined {
  const { kind } = keyOf(field);
  if (kind === 'phone') return phonePattern(text, country);
  if (kind === 'email') return `(?<![a-z0-9][._+'-]?)${escaped(text)}(?![.-]?[a-z0-9])`;
  return DISTINCTIVE.test(text) ? `(?<![a-z0-9]-?)${escaped(text)}(?!-?[a-z0-9])` : undefined;
}

function hintOf({ field, text }: KeyValue): string {
  return keyOf(field).kind === 'phone' ? spaced(text.replace(/\D/g, '').slice(-LAST_DIGITS)) : escaped(text);
}

export class Finder<Found extends KeyValue> {
  private readonly hint: RegExp;
  private readonly patterns: [Found, RegExp][];

  constructor(keys: Found[], country: CountryCode) {
    this.hint = new RegExp(keys.map(hintOf).join('|') || '(?!)');
    this.patterns = keys.flatMap((key) => {
      const pattern = patternOf(key, country);
      return pattern === undefined ? [] : [[key, new RegExp(pattern)]];
    });
  }

  /** Quick, for a whole row or change set. False means that none of the keys is there, distinctive or not. */
  mayHold(text: string): boolean {
    return this.hint.test(caseless(text));
  }

  /** The distinctive keys that stand anywhere in the text. */
  find(text: string): Found[] {
    const folded = caseless(text);
    return this.patterns.flatMap(([key, pattern]) => (pattern.test(folded) ? [key] : []));
  }
}
