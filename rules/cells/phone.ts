import type { CountryCode } from 'libphonenumber-js';
import { Fault } from '../../vocabulary/faults.js';
import { toAscii } from './ascii.js';
import { type CellReader, exactText, type PlainCell } from './cell.js';
import { exampleNumber, Phones } from './numbering.js';

const BETWEEN_NUMBERS = /[,/;\r\n，／；、]|หรือ|:::/;
/** The `9` of 02-123-4568/9 and the `ต่อ 12` of 02-123-4567, ต่อ 12 belong to the number before them. */
const EXTENSION = /^(?:\d{1,4}(?: ?- ?\d\d?)?$|\(?(?:ต่อ|กด|內線|内線|分機|#|(?:ext(?:ension)?|x)(?![a-z])))/i;
/** With fewer digits and no leading 0, a number beside another has left out its area code. */
const FEWEST_DIGITS = 9;
const LONGEST_LIST = 300;

/** How Meta's lead forms export a number. */
const LEAD_PREFIX = /^p: ?(?=\+?\d)/;

const SEVERAL = new Fault('invalid_mobile_no.several');

export function createPhoneReader(country: CountryCode): CellReader {
  const phones = new Phones(country);
  const invalid = invalidIn(country);
  const foreign = new Fault('invalid_mobile_no.foreign', { country });
  return (cell) => {
    const text = phoneText(cell);
    if (text instanceof Fault) return text;
    const national = phones.national(text);
    if (national !== undefined) return national;
    if (phones.key(text) !== undefined) return foreign;
    return listedKeys(phones, text).length > 1 ? SEVERAL : invalid;
  };
}

export function createPhoneKeyReader(country: CountryCode): (cell: PlainCell) => string[] | Fault {
  const phones = new Phones(country);
  const invalid = invalidIn(country);
  return (cell) => {
    const text = phoneText(cell);
    if (text instanceof Fault) return text;
    const key = phones.key(text);
    if (key !== undefined) return [key];
    const keys = listedKeys(phones, text);
    return keys.length > 0 ? keys : invalid;
  };
}

function invalidIn(country: CountryCode): Fault {
  return new Fault('invalid_mobile_no', { country, example: exampleNumber(country) });
}

function phoneText(cell: PlainCell): string | Fault {
  const text = exactText(cell);
  if (typeof text !== 'string') return text;
  if (typeof cell === 'string') return text[0] === 'p' ? text.replace(LEAD_PREFIX, '') : text;
  // A number cell's point or minus is no separator.
  return text.replace(/[.-]/g, '~');
}

/** The whole numbers of a cell that lists several. */
function listedKeys(phones: Phones, text: string): string[] {
  if (text.length > LONGEST_LIST || !BETWEEN_NUMBERS.test(text)) return [];
  const parts = text
    .split(BETWEEN_NUMBERS)
    .map((part) => toAscii(part).trim())
    .filter((part) => part !== '');
  const keys = parts.flatMap((part, index) => {
    const key = phones.key(part);
    if (key === undefined || EXTENSION.test(parts[index + 1] ?? '')) return [];
    return part.replace(/\D/g, '').length < Math.min(key.length, FEWEST_DIGITS) ? [] : [key];
  });
  return [...new Set(keys)];
}
