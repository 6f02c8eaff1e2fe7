import { Fault } from '../../vocabulary/faults.js';
import type { Params } from '../../words/index.js';
import { clip } from '../../words/quoting.js';
import type { Evidence } from '../columns/evidence.js';
import type { Mapping } from '../plan/plan.js';
import type { Cell } from '../table.js';
import { type Reading, shownText } from './cell.js';
import { ListSplitter, SEPARATORS } from './separators.js';

const [COMMA, ...OTHERS] = SEPARATORS;

/** Reads an opened cell item by item. */
export function createListReader<Whole extends Cell>(
  mapping: Mapping,
  evidence: Evidence,
  readItem: (item: Whole | string) => Reading,
): (cell: Whole) => Reading {
  const splitter = new ListSplitter(mapping);
  const hasComma = splitter.createTest(COMMA);
  // Where something else parts the items, a comma may belong to one of them.
  const others = OTHERS.filter(({ name }) => evidence[name]);
  const separators = [COMMA, ...others].map(({ separator }) => separator);
  const ambiguous = others.length > 0 ? new Fault('ambiguous_list', { separators }) : undefined;
  return (cell) => {
    if (typeof cell !== 'string') return gatherItems([cell], readItem);
    return ambiguous && hasComma(cell) ? ambiguous : gatherItems(splitter.items(cell), readItem);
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
