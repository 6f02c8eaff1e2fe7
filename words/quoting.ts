// Users' text inside a sentence, which stays short and storable whatever the file holds.

const LONGEST_QUOTE = 50;
const LISTED = 8;

/** On one line, and cut if it is long. */
export function clip(text: string, longest = LONGEST_QUOTE): string {
  const start = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return start.replace(/[\0\p{Surrogate}]/gu, '').replace(/[\r\n\t]+/g, ' ');
}

export function quote(text: string): string {
  return `"${clip(text)}"`;
}

/** The first few, and how many more there are: `"a", "b", … (+12)`. */
export function quoteAll(texts: readonly string[], listed = LISTED): string {
  const shown = texts.slice(0, listed).map(quote).join(', ');
  return texts.length > listed ? `${shown}, … (+${texts.length - listed})` : shown;
}

/** Thai and English group digits alike. */
export function figure(count: number): string {
  return count.toLocaleString('en');
}

/** Never rounded to none or all. */
export function percent(share: number): string {
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
}
