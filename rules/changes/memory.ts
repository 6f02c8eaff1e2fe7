// What friendmap remembers beside a friend's value: what each purchase gave it, or the time of its day.
import Big from 'big.js';

/** The id under which an `asOf` date's moment is remembered, in seconds. */
export const MOMENT_ID = '';

/** What one run made of one id. */
export interface MemoryEntry {
  id: string;
  amount: Big;
  /** What the id gave before, so that the run added `amount - was`. */
  was: Big;
}

/** For one friend's target: what each id gives now. One that gives 0 is not here. */
export type Remembered = ReadonlyMap<string, Big>;

export const NOTHING_REMEMBERED: Remembered = new Map();

export function amountAdded(entries: Iterable<MemoryEntry>): Big {
  let sum = new Big(0);
  for (const { amount, was } of entries) sum = sum.plus(amount).minus(was);
  return sum;
}
