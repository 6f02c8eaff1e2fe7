// What staff and programs put in a field that must not be left empty. Many strangers share one.

const FILLER_NAME = /^(?:(?:no[._-]?(?:e?mail|reply)|none|dummy)@|test@test\.)[^@]*$/i;
const FILLER_DOMAIN = /^[^@]*@(?:[^@]*\.)?invalid$/i;
const EIGHT_ALIKE = /^(\d)\1{7}$/;

export function isFillerEmail(address: string): boolean {
  return (
    FILLER_NAME.test(address) || (address.slice(-2).toLowerCase() === 'id' && FILLER_DOMAIN.test(address))
  );
}

/** Takes a valid number's digits. */
export function isFillerPhone(digits: string): boolean {
  return digits.at(-1) === digits.at(-8) && EIGHT_ALIKE.test(digits.slice(-8));
}
