// A field that is nearly an option was meant as one, and ignoring it would write what nobody meant.
import distance from 'damerau-levenshtein';
import type { NearSpelling } from '../words/issues.js';
import { clip } from '../words/quoting.js';

function letters(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

/** Case, hyphens, underscores and spaces aside, one letter may be missing, extra, wrong or swapped with the next. */
function isNear(given: string, name: string): boolean {
  const [a, b] = [letters(given), letters(name)];
  return Math.abs(a.length - b.length) <= 1 && distance(a, b).steps <= 1;
}

/** The first field that is none of `names`, but near one. Null counts as absent. */
export function nearSpellingIn(fields: unknown, names: string[]): NearSpelling | undefined {
  if (typeof fields !== 'object' || fields === null) return undefined;
  for (const [given, value] of Object.entries(fields)) {
    if (value === null || names.includes(given)) continue;
    const meant =
      names.find((name) => letters(name) === letters(given)) ?? names.find((name) => isNear(given, name));
    if (meant) return { given: clip(given), meant };
  }
  return undefined;
}
