import { Fault } from '../../vocabulary/faults.js';
import { clip } from '../../words/quoting.js';
import { type PlainCell, shownText } from './cell.js';
import { createFinder } from './spellings.js';

const LISTED_OPTIONS = 8;

const NO_OPTIONS = new Fault('invalid_option.no_options');
const DOUBTFUL = new Fault('invalid_option.several');

export function createSelectReader(options: string[]): (cell: PlainCell) => string | Fault {
  const invalid = options.length > 0 ? new Fault('invalid_option', choicesOf(options)) : NO_OPTIONS;
  const find = createFinder<string | Fault>(
    options.map((option) => [option, option]),
    () => DOUBTFUL,
  );
  return (cell) => find(shownText(cell)) ?? invalid;
}

/** As many as a message names. */
function choicesOf(options: string[]): { options: string[]; more: number } {
  const listed = options.slice(0, LISTED_OPTIONS).map((option) => clip(option));
  return { options: listed, more: options.length - listed.length };
}
