// Where one item of a list ends and the next begins.

import type { Mapping } from '../plan/plan.js';
import { literalPattern } from '../text.js';
import { plainText } from './cell.js';
import { createSelectReader } from './select.js';

/** What parts items unless the mapping has `separators`. `name` is its trait, and `pattern` its spellings. */
export const SEPARATORS = [
  { separator: ',', name: 'comma', pattern: ', ?|[，、]' },
  // A text that was escaped twice still has an escape once it is decoded.
  { separator: ';', name: 'semicolon', pattern: String.raw`;(?<!&(?:amp|lt|gt|quot|#\d{1,7});)|；` },
  { separator: '|', name: 'pipe', pattern: String.raw`\|` },
  { separator: '\n', name: 'line_break', pattern: String.raw`[\r\n]` },
  { separator: ' ::: ', name: 'colons', pattern: String.raw`(?<!\S):::(?!\S)` },
] as const;

const THOUSANDS_COMMA = String.raw`(?<=(?<!\p{Nd})\p{Nd}{1,3}),\p{Nd}{3}(?!\p{Nd})`;
const GROUPED_DIGITS = /\p{Nd},\p{Nd}{3}/u;
const QUOTE = /["“]/;
const QUOTED = String.raw`\p{Zs}{0,9}(?:"([^"]*(?:""[^"]*)*)"|“([^“”]*)”)\p{Zs}{0,9}`;
const JSON_TEXT = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
/** How a database exports a list. Split at its commas, it would leave brackets on the items. */
const JSON_LIST = new RegExp(String.raw`^\[ *(?:${JSON_TEXT}(?: *, *${JSON_TEXT})* *)?\]$`, 'u');
const NOTHING = '(?!)';

interface Parted {
  items: string[];
  /** What stood between them. */
  gaps: string[];
}

/** Parts the texts of one mapping. A quoted item and an option are whole, whatever they hold. */
export class ListSplitter {
  private readonly anyGap: RegExp;
  private readonly gapOutsideNumbers: RegExp;
  private readonly quoted: RegExp;
  /** Among the options that would be taken apart. */
  private readonly readOption: ReturnType<typeof createSelectReader> | undefined;
  private readonly mostPieces: number;

  constructor({ separators = SEPARATORS.map(({ separator }) => separator), options = [] }: Mapping) {
    const longestFirst = [...separators].sort((a, b) => b.length - a.length);
    const gap = longestFirst.map(patternOf).join('|') || NOTHING;
    this.anyGap = new RegExp(gap, 'gu');
    this.gapOutsideNumbers = new RegExp(`(?!${THOUSANDS_COMMA})(?:${gap})`, 'gu');
    this.quoted = new RegExp(`${QUOTED}(?=${gap}|$)`, 'uy');
    const piecesOf = (option: string): number => option.split(this.anyGap).length;
    const fragile = options.filter((option) => piecesOf(option) > 1 || QUOTE.test(option));
    this.readOption = fragile.length > 0 ? createSelectReader(fragile) : undefined;
    this.mostPieces = Math.max(0, ...fragile.map(piecesOf));
  }

  items(text: string): string[] {
    const isSimple = !this.readOption && text[0] !== '[' && !QUOTE.test(text) && !GROUPED_DIGITS.test(text);
    const items = isSimple ? text.split(this.anyGap) : this.part(text).items;
    return items.map(plainText).filter((item) => item !== '');
  }

  /** Tells whether one of SEPARATORS stands between two items of a text. */
  createTest({ pattern }: (typeof SEPARATORS)[number]): (text: string) => boolean {
    const separator = new RegExp(pattern, 'u');
    return (text) => separator.test(text) && this.part(text).gaps.some((gap) => separator.test(gap));
  }

  private part(text: string): Parted {
    if (JSON_LIST.test(text)) return { items: JSON.parse(text), gaps: [] };
    const parted = this.partAt(this.anyGap, text);
    // Without a comma and a space anywhere, 101,102 is two items.
    return parted.gaps.includes(', ') ? this.partAt(this.gapOutsideNumbers, text) : parted;
  }

  private partAt(gap: RegExp, text: string): Parted {
    const parted: Parted = { items: [], gaps: [] };
    for (let start = 0; ; ) {
      const [item, end] = this.optionAt(gap, text, start) ?? this.quotedAt(text, start) ?? [];
      const next = search(gap, text, end ?? start);
      parted.items.push(item ?? text.slice(start, next?.index));
      if (!next) return parted;
      parted.gaps.push(next[0]);
      start = next.index + next[0].length;
    }
  }

  /** The longest that begins here. */
  private optionAt(gap: RegExp, text: string, start: number): [item: string, end: number] | undefined {
    let found: [string, number] | undefined;
    for (let [pieces, from] = [0, start]; pieces < this.mostPieces; pieces++) {
      const next = search(gap, text, from);
      const item = text.slice(start, next?.index);
      if (typeof this.readOption?.(plainText(item)) === 'string') found = [item, start + item.length];
      if (!next) break;
      from = next.index + next[0].length;
    }
    return found;
  }

  private quotedAt(text: string, start: number): [item: string, end: number] | undefined {
    const [whole, straight, curly = ''] = search(this.quoted, text, start) ?? [];
    return whole === undefined ? undefined : [straight?.replaceAll('""', '"') ?? curly, start + whole.length];
  }
}

function patternOf(separator: string): string {
  const known = SEPARATORS.find((row) => row.separator === separator);
  return known?.pattern ?? literalPattern(separator);
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
