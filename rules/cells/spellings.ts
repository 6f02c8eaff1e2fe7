import { columnName, withoutLookalikes } from '../text.js';
import { openText, plainText } from './cell.js';

/**
 * Finds which of some names an opened cell means. A name in its own spelling comes first, then one that looks the
 * same, then one in any case. Where several fit equally, `ofSeveral` decides from the first.
 */
export function createFinder<Meaning>(
  entries: [name: string, meaning: Meaning][],
  ofSeveral: (first: Meaning) => Meaning,
): (text: string) => Meaning | undefined {
  const exact = new Map(entries.map(([name, meaning]) => [plainText(name), meaning]));
  const indexBy = (spell: (text: string) => string): Map<string, Meaning> => {
    const index = new Map<string, Meaning>();
    for (const [name, meaning] of exact) {
      const spelling = spell(openText(name));
      const first = index.get(spelling);
      index.set(spelling, first === undefined ? meaning : ofSeveral(first));
    }
    return index;
  };
  const alike = indexBy(withoutLookalikes);
  const loose = indexBy(columnName);
  return (text) => exact.get(text) ?? alike.get(withoutLookalikes(text)) ?? loose.get(columnName(text));
}
