import { quoteAll } from '../words/quoting.js';

const MOST_NAMES = 8;
/** Three such lists and their sentences fit in one message. */
const LONGEST_LIST = 220;

/** Names of columns or sheets as a fault's parameter, which stays small whatever the file holds. */
export function listNames(names: string[], count = MOST_NAMES): string {
  const list = quoteAll(names, count);
  return list.length > LONGEST_LIST ? listNames(names, count - 1) : list;
}
