// Finds a person's keys in any text, however they are spelt there.

import { type CountryCode, getCountryCallingCode, parsePhoneNumberFromString } from 'libphonenumber-js';
import { openText } from '../../../rules/cells/cell.js';
import type { KeyValue } from '../../../rules/people/keys.js';
import { caseless, type KeyReader, nameOf } from '../../../rules/people/keys.js';
import type { Cell } from '../../../rules/table.js';
import { literalPattern, withoutLookalikes } from '../../../rules/text.js';
import type { Person, PersonKey } from './person.js';

const GAP = String.raw`[\s().[\]-]*`;
const LAST_DIGITS = 7;

function spaced(digits: string): string {
  return [...digits].join(GAP);
}

function phonePattern(text: string, country: CountryCode): string {
  const phone = parsePhoneNumberFromString(text, country);
  const national = phone?.nationalNumber ?? text.replace(/\D/g, '');
  const home = getCountryCallingCode(country);
  const code = phone?.countryCallingCode ?? home;
  const withCode = `(?:0(?:${GAP}\\d){1,4}${GAP})?${spaced(code)}${GAP}`;
  // After another country's code, the same digits are someone else's number.
  const start = code === home ? `(?:${withCode}|(?<!\\+\\d{1,3}${GAP}))` : withCode;
  return `(?=\\d)(?<!\\d)${start}(?:0${GAP})?${spaced(national.replace(/^0/, ''))}(?!\\d)`;
}

/** Undefined for a custom key: 1042 is also a price, so it counts only in a column of that key. */
function patternOf({ field, text }: KeyValue, country: CountryCode): string | undefined {
  if (field === 'mobile_no') return phonePattern(text, country);
  if (field === 'email') return `(?<![a-z0-9][._+'-]?)${literalPattern(text)}(?![.-]?[a-z0-9])`;
  return field === 'user_id' ? `(?<![a-z0-9])${literalPattern(text)}(?![a-z0-9])` : undefined;
}

function hintOf({ field, text }: KeyValue): string {
  return field === 'mobile_no' ? spaced(text.replace(/\D/g, '').slice(-LAST_DIGITS)) : literalPattern(text);
}

/** As the import's rules see a text before they read a key in it. */
function folded(text: string): string {
  return caseless(withoutLookalikes(openText(text)));
}

export class Finder {
  private readonly hint: RegExp;
  private readonly patterns: [PersonKey, RegExp][];

  constructor(
    readonly person: Person,
    readonly reader: KeyReader,
  ) {
    this.hint = new RegExp(person.keys.map(hintOf).join('|') || '(?!)');
    this.patterns = person.keys.flatMap((key) => {
      const pattern = patternOf(key, reader.locale.country);
      return pattern === undefined ? [] : [[key, new RegExp(pattern)]];
    });
  }

  /** Quick, for a whole row or change set. False means that none of the keys is there. */
  mayHold(text: string): boolean {
    return this.hint.test(folded(text));
  }

  /** The keys in a cell, which is in a column of `field` if that is given. */
  find(cell: Cell, field?: string): PersonKey[] {
    const text = folded(everyForm(cell));
    const read = field === undefined ? [] : this.reader.read(field, cell).map(nameOf);
    return this.person.keys.filter(
      (key) =>
        read.includes(nameOf(key)) ||
        this.patterns.some(([own, pattern]) => own === key && pattern.test(text)),
    );
  }

  /** Whether the cell holds a key that nobody else has. */
  isIn(cell: Cell, field?: string): boolean {
    return this.find(cell, field).some(({ shared }) => !shared);
  }

  /** In a file's name or path, dots, dashes and underscores also part one thing from the next. */
  isInName(name: string): boolean {
    const text = folded(name);
    const hasEmail = ({ field, text: email, shared }: PersonKey): boolean =>
      field === 'email' &&
      !shared &&
      new RegExp(`(?<![a-z0-9]\\.?)${literalPattern(email)}(?![a-z0-9])`).test(text);
    return this.isIn(name) || this.person.keys.some(hasEmail);
  }
}

/** A workbook's cell may show one thing and hold another. */
export function everyForm(cell: Cell): string {
  return typeof cell === 'object' ? `${cell.shown},${cell.value}` : String(cell);
}
