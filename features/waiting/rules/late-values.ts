// The law of late rows: the friend ends as if they had been a friend all along, but keeps each value of their own.

import type { Stored } from '../../../rules/changes/stored-values.js';
import { fromStored, isEmpty, isSame } from '../../../rules/changes/stored-values.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import type { Asked } from '../../../rules/rows/combiners.js';
import { withoutLookalikes } from '../../../rules/text.js';

/** What a late row may still ask of a target to which a later import has given the friend a value. */
export function afterLaterImport(mapping: Mapping, asked: Asked, later: Mapping): Asked {
  // Additions go together in any order. Anything else that came later has the last word.
  if (mapping.mode !== 'add') return undefined;
  if (later.mode === 'add') return asked;
  return later.mode === 'remove' && Array.isArray(later.value) ? withoutItems(asked, later.value) : undefined;
}

export function withoutItems(asked: Asked, items: string[]): Asked {
  if (!Array.isArray(asked)) return asked;
  const gone = items.map(withoutLookalikes);
  const kept = asked.filter((item) => !gone.includes(withoutLookalikes(item)));
  return kept.length > 0 ? kept : undefined;
}

/** The stored value without what earlier files' late rows have made of it. `earlier` is oldest first. */
export function ownValue(mapping: Mapping, stored: Stored, earlier: { from: Stored; to: Stored }[]): Stored {
  let own = stored;
  for (const { from, to } of earlier.toReversed()) {
    if (!isSame(mapping, to, own)) break;
    own = from;
  }
  return own;
}

/** What may be written in place of `to`, which an import would write. Undefined leaves the stored value alone. */
export function keepingOwn(
  mapping: Mapping,
  own: Stored,
  stored: Stored,
  to: Stored | undefined,
): Stored | undefined {
  if (to === undefined || mapping.mode === 'add' || isEmpty(mapping, own)) return to;
  if (mapping.mode !== 'remove') return undefined;
  const itemsOf = (list: Stored): unknown[] => [fromStored(mapping, list) ?? []].flat();
  const [held, stays] = [itemsOf(stored), [...itemsOf(to), ...itemsOf(own)]];
  const kept = held.filter((item) => stays.includes(item));
  return kept.length < held.length ? JSON.stringify(kept) : undefined;
}
