// What staff and programs put in a field that must not be left empty. Many strangers share one.

const FILLER_NAME = /^(?:(?:no[._-]?(?:e?mail|reply)|none|dummy)@|test@test\.)[^@]*$/i;
const FILLER_DOMAIN = /^[^@]*@(?:[^@]*\.)?invalid$/i;

export function isFillerEmail(address: string): boolean {
  const last = address[address.length - 1];
  return FILLER_NAME.test(address) || ((last === 'd' || last === 'D') && FILLER_DOMAIN.test(address));
}

/** Takes a valid number's digits. */
export function isFillerPhone(digits: string): boolean {
  const last = digits.length - 1;
  let alike = 1;
  while (alike < 8 && digits.charCodeAt(last - alike) === digits.charCodeAt(last)) alike++;
  return alike === 8;
}
