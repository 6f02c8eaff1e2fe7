const NOT_ASCII = /[^ -~]/;
const LOOKALIKE = /[\u0e50-\u0e59\uff01-\uff5e]/g;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const DASH = /[\u2010-\u2015\u2212\u30fc\uff70]/g;
const APOSTROPHE = /[\u2018\u2019\u02bc]/g;
const INVISIBLE = /\p{Cf}/gu;
const THAI_ZERO = 0x0e50;
const FULL_WIDTH_SHIFT = 0xfee0;

/**
 * Thai and full-width digits, and the many dashes and spaces, as ASCII. For phones, numbers and dates.
 * NFKC would miss the Thai digits, split ำ, and turn 5² into 52.
 */
export function toAscii(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text
    .replace(LOOKALIKE, asciiTwin)
    .replace(DASH, '-')
    .replace(APOSTROPHE, "'")
    .replace(INVISIBLE, '')
    .replace(/\s/g, ' ');
}

/** Only the full-width letters, digits and signs, for text in which a dash or a Thai digit is what it is. */
export function toHalfWidth(text: string): string {
  return text.replace(FULL_WIDTH, asciiTwin);
}

function asciiTwin(character: string): string {
  const code = character.charCodeAt(0);
  return code <= THAI_ZERO + 9 ? String(code - THAI_ZERO) : String.fromCharCode(code - FULL_WIDTH_SHIFT);
}
