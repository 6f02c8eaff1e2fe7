import { Fault } from '../../vocabulary/faults.js';
import { clip } from '../../words/quoting.js';
import { columnName } from '../text.js';
import { openText, type PlainCell, shownText } from './cell.js';

const LISTED_OPTIONS = 8;

const NO_OPTIONS = new Fault('invalid_option.no_options');
const DOUBTFUL = new Fault('invalid_option.several');

export function createSelectReader(options: string[]): (cell: PlainCell) => string | Fault {
  const invalid = options.length > 0 ? new Fault('invalid_option', choicesOf(options)) : NO_OPTIONS;
  const exact = new Map(options.map((option) => [openText(option), option]));
  const loose = new Map<string, string | Fault>();
  for (const [spelling, option] of exact) {
    const name = columnName(spelling);
    loose.set(name, loose.has(name) ? DOUBTFUL : option);
  }
  return (cell) => {
    const text = shownText(cell);
    return exact.get(text) ?? loose.get(columnName(text)) ?? invalid;
  };
}

/** As many as a message names. */
function choicesOf(options: string[]): { options: string[]; more: number } {
  const listed = options.slice(0, LISTED_OPTIONS).map((option) => clip(option));
  return { options: listed, more: options.length - listed.length };
}
