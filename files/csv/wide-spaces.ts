// After a closing quote csv-parse skips only spaces of one byte, and refuses a no-break or full-width one.
// So the others pass through it spelled in ASCII spaces: U+00A0 as \v\f\f\f\v, by its place in this list.
const SPACES =
  '\v\f\u00a0\u3000\u202f\ufeff\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u205f';
const SPACE = new RegExp(`[${SPACES}]`, 'g');
const SPELLED = /\v(\f+)\v/g;

export function spellSpaces(text: string): string {
  return text.replace(SPACE, (space) => `\v${'\f'.repeat(SPACES.indexOf(space) + 1)}\v`);
}

export function restoreSpaces(text: string): string {
  if (!text.includes('\v')) return text;
  return text.replace(SPELLED, (_, place: string) => SPACES.charAt(place.length - 1));
}
