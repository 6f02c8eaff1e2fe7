// What each column of a file looks like, so that a later file can be compared with it. It keeps counts, and no cell.

import { usedIndexes } from '../plan/layout.js';
import type { Cell, Layout, Row } from '../table.js';

/** For each trait of a cell, such as its length: how many cells fell into each bucket. */
export type ColumnProfile = Record<number, number>[];
/** By the column's index. */
export type Profile = Record<number, ColumnProfile>;

const MOST_ROWS = 512;
const MOST_COLUMNS = 40;
/** Counts over fewer cells would say little of a column, and too much of a customer. */
const FEWEST_CELLS = 10;
const BUCKETS = 64;
const TRAITS = 6;
const LONGEST_TEXT = 100;

const KIND = { blank: 0, whole: 1, decimal: 2, date: 3, email: 4, thai: 5, code: 6, text: 7 };
const NUMBER = /^[+-]?[฿$]?(0|[1-9][\d,]*)(\.\d+)?$/;
const DATE = /^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?!\d)/;
const THAI = /[ก-๛]/;

interface Reading {
  kind: number;
  text: string;
  /** A number's value, or a date's as 20240315. */
  size?: number;
}

/** Only roughly: the same column is read the same way every night, and that is all that matters. */
function read(cell: Cell = ''): Reading {
  const text = String(typeof cell === 'object' ? cell.value : cell)
    .slice(0, LONGEST_TEXT)
    .trim();
  if (text === '') return { kind: KIND.blank, text };
  if (NUMBER.test(text)) {
    const size = Number(text.replace(/[฿$,]/g, ''));
    return { kind: text.includes('.') ? KIND.decimal : KIND.whole, text, size };
  }
  const [, first, month = '', last = ''] = DATE.exec(text) ?? [];
  if (first) {
    const [year, day] = first.length === 4 ? [first, last] : [last, first];
    return { kind: KIND.date, text, size: Number(year) * 10_000 + Number(month) * 100 + Number(day) };
  }
  if (text.includes('@')) return { kind: KIND.email, text };
  if (THAI.test(text)) return { kind: KIND.thai, text };
  return { kind: /\d/.test(text) ? KIND.code : KIND.text, text };
}

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x9e3779b1);
  return sum >>> 26;
}

function traitsOf({ kind, text, size }: Reading, row: Reading[]): number[] {
  const { length } = text;
  if (size === undefined)
    return [kind, length, hash(text), hash(text.slice(0, 1)), hash(text.slice(-1)), hash(text.slice(-2))];
  const isDate = kind === KIND.date;
  // Balances and visits move every night, but which of a row's is the larger seldom does.
  const rank = row.filter((other) => (other.kind === KIND.date) === isDate && (other.size ?? size) > size);
  return isDate
    ? [kind, Math.floor(size / 10_000), Math.floor(size / 100), rank.length, 0, 0]
    : [
        kind,
        Math.floor(Math.log2(1 + Math.abs(size))),
        hash(text),
        rank.length,
        hash(text.slice(-1)),
        length,
      ];
}

/** Looks at a few hundred rows, spread evenly over a file of any length. */
export class ProfileSurvey {
  private readonly indexes: number[];
  /** For each row, each column's traits. */
  private sample: number[][][] = [];
  private seen = 0;
  private stride = 1;

  constructor(layout: Layout) {
    this.indexes = [...new Set([...usedIndexes(layout), ...layout.header.keys()])].slice(0, MOST_COLUMNS);
  }

  see({ cells }: Row): void {
    if (this.seen++ % this.stride !== 0) return;
    const row = this.indexes.map((index) => read(cells[index]));
    this.sample.push(row.map((reading) => traitsOf(reading, row)));
    if (this.sample.length < MOST_ROWS) return;
    this.sample = this.sample.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }

  profile(): Profile | undefined {
    if (this.sample.length < FEWEST_CELLS) return undefined;
    return Object.fromEntries(this.indexes.map((index, position) => [index, this.columnProfile(position)]));
  }

  private columnProfile(position: number): ColumnProfile {
    const cells = this.sample.map((row) => row[position] ?? []);
    const filled = cells.filter(([kind]) => kind !== KIND.blank).length;
    return Array.from({ length: filled < FEWEST_CELLS ? 1 : TRAITS }, (_, trait) => {
      const counts: ColumnProfile[number] = {};
      for (const traits of cells) {
        const bucket = (traits[trait] ?? 0) % BUCKETS;
        counts[bucket] = (counts[bucket] ?? 0) + 1;
      }
      return counts;
    });
  }
}
