import { Fault } from '../../vocabulary/faults.js';
import { cleanText, columnName } from '../text.js';
import { type CellReader, quote, shownText } from './cell.js';

const LISTED_OPTIONS = 8;

export function createSelectReader(options: string[]): CellReader {
  const invalid = new Fault('invalid_option', `is not an option. ${adviceFor(options)}`);
  const doubtful = new Fault('invalid_option', 'fits several options. Spell it exactly as the one you mean.');
  const exact = new Map(options.map((option) => [cleanText(option), option]));
  const loose = new Map<string, string | Fault>();
  for (const [spelling, option] of exact) {
    const name = columnName(spelling);
    loose.set(name, loose.has(name) ? doubtful : option);
  }
  return (cell) => {
    const text = shownText(cell);
    return exact.get(text) ?? loose.get(columnName(text)) ?? invalid;
  };
}

function adviceFor(options: string[]): string {
  if (options.length === 0) return 'The attribute has none yet: add them in the CMS.';
  const listed = options.slice(0, LISTED_OPTIONS).map(quote).join(', ');
  const unlisted = options.length - LISTED_OPTIONS;
  return `Use one of ${listed}${unlisted > 0 ? ` or the ${unlisted} more in the CMS` : ''}.`;
}
