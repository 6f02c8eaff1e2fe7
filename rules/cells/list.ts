import { Fault } from '../../vocabulary/faults.js';
import type { Params } from '../../words/index.js';
import { clip } from '../../words/quoting.js';
import type { Cell } from '../table.js';
import { openText, type Reading, shownText } from './cell.js';
import { createSelectReader } from './select.js';

const SEPARATOR = /[,;\r\n，；、]/;
const JSON_TEXT = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
/** How a database exports a list. Split at its commas, it would leave brackets and quotes on the items. */
const JSON_LIST = new RegExp(String.raw`^\[ *(?:${JSON_TEXT}(?: *, *${JSON_TEXT})* *)?\]$`, 'u');

/** Parts an opened cell into its items, unless it is one option with a comma in its name. */
export function createSplitter(options: string[]): <Whole extends Cell>(cell: Whole) => (Whole | string)[] {
  const withSeparator = options.filter((option) => SEPARATOR.test(option));
  const readWhole = createSelectReader(withSeparator);
  return (cell) => {
    if (typeof cell !== 'string') return [cell];
    if (withSeparator.length > 0 && typeof readWhole(cell) === 'string') return [cell];
    const items: string[] = JSON_LIST.test(cell) ? JSON.parse(cell) : cell.split(SEPARATOR);
    return items.map(openText).filter((item) => item !== '');
  };
}

/** The items' values without repeats, or the first item's fault. Null if none has a value. */
export function gatherItems<Item extends Cell>(
  items: Item[],
  read: (item: Item) => Reading,
): string[] | null | Fault {
  const values = new Set<string>();
  for (const item of items) {
    const value = read(item);
    if (value instanceof Fault) return ofItem(value, clip(shownText(item)), items.length);
    for (const text of Array.isArray(value) ? value : [value]) if (typeof text === 'string') values.add(text);
  }
  return values.size > 0 ? [...values] : null;
}

/** Adds the item, so that a check can count it apart from the rest of its cell. */
function ofItem({ code, params }: Fault, item: string, itemCount: number): Fault {
  const variant = code === 'invalid_option' && itemCount > 1 ? 'invalid_option.item' : code;
  return new Fault(variant, ...([{ item, ...params }] as Params<typeof variant>));
}
