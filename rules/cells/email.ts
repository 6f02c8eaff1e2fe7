import { Fault } from '../../vocabulary/faults.js';
import { toHalfWidth } from './ascii.js';
import type { PlainCell, Reading } from './cell.js';
import { damageOf, shortMaskIn } from './damage.js';
import { isFillerEmail } from './fillers.js';

const INVALID = new Fault('invalid_email');
const SEVERAL = new Fault('invalid_email.several');
const HIDDEN_CHARACTER = new Fault('invalid_email.hidden_character');
const WRONG_KEYBOARD = new Fault('invalid_email.keyboard');

const USUAL = /^[\w+-]+(?:\.[\w+-]+)*@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+$/;
const LONGEST_CELL = 1000;

const NAMED = /^([^<>]*)<([^<>]*)>$/;
const ENCLOSED = /^(?:(["'`]).*\1|[„\p{Pi}\p{Pf}].*[\p{Pi}\p{Pf}]|\p{Ps}.*\p{Pe})$/u;
const AFFIX = /^mailto:|(?<!\.)\.$/i;

const HIDDEN = /[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/u;
const LOCAL_PART = /^(?!\p{M}|\.*$)[^\s<>,;:()[\]\\"“”]+$/u;
const MISPLACED_DOT = /^\.|\.\.|\.$/;
const DOMAIN = /^[\p{L}\p{M}\d-]+(?:\.[\p{L}\p{M}\d-]+)+$/u;
/** Until 2009 they gave out addresses such as `a..b.@docomo.ne.jp`, which still work. */
const JAPANESE_CARRIER = /(?:^|\.)(?:(?:docomo|ezweb|softbank|vodafone)\.ne\.jp|i\.softbank\.jp|au\.com)$/i;
const THAI = /[\u0e00-\u0e7f]/;
const LATIN = /[a-z]/i;
/** Any other Thai ending is a Latin one on the wrong keyboard, as `.แนท` is `.com`. */
const THAI_ENDINGS = ['ไทย', 'คอม'];

export function readEmail(cell: PlainCell): string | Fault {
  if (typeof cell !== 'string' || cell.length > LONGEST_CELL) return INVALID;
  if (USUAL.test(cell)) return cell;
  const address = unwrap(toHalfWidth(cell).replaceAll('。', '.'));
  return faultOf(address) ?? address;
}

/** Whether a cell was read as an address that can be one person's. */
export function isOwnEmail(reading: Reading): reading is string {
  return typeof reading === 'string' && !isFillerEmail(reading) && !shortMaskIn(reading);
}

/** A filler gives nothing and a mask its fault, whether or not they make a valid address. */
export function screenEmail<Read>(text: string, reading: Read): Read | Fault | undefined {
  const address = typeof reading === 'string' ? reading : text;
  return isFillerEmail(address) ? undefined : (shortMaskIn(address) ?? reading);
}

/** Takes off what comes along when an address is pasted from a mail, a link or a sentence. */
function unwrap(text: string): string {
  const inner = (ENCLOSED.test(text) ? text.slice(1, -1) : text.replace(AFFIX, '')).trim();
  if (inner !== text) return unwrap(inner);
  const [, name, enclosed] = NAMED.exec(text) ?? [];
  if (name === undefined || enclosed === undefined) return text;
  const address = unwrap(enclosed);
  const namesAnother = /@\S+\.\S/.test(name) && unwrap(name).toLowerCase() !== address.toLowerCase();
  return namesAnother ? text : address;
}

function faultOf(address: string): Fault | undefined {
  const [local = '', domain, surplus] = address.split('@', 3);
  if (domain === undefined) return INVALID;
  if (surplus !== undefined) return /[\s,;/]/.test(domain) ? SEVERAL : INVALID;
  if (HIDDEN.test(address)) return HIDDEN_CHARACTER;
  if (!LOCAL_PART.test(local) || !DOMAIN.test(domain)) return INVALID;
  if (MISPLACED_DOT.test(local) && !JAPANESE_CARRIER.test(domain)) return INVALID;
  const labels = domain.split('.');
  const ending = labels.at(-1) ?? '';
  const isMixed = [local, ...labels].some((part) => THAI.test(part) && LATIN.test(part));
  return isMixed || (THAI.test(ending) && !THAI_ENDINGS.includes(ending))
    ? WRONG_KEYBOARD
    : damageOf(address);
}
