// Finds two columns that have changed places under their headers, by the profiles of two files.

import type { ColumnProfile, Profile } from '../../../rules/columns/profile.js';
import { usedIndexes } from '../../../rules/plan/layout.js';
import { columnLabel } from '../../../rules/rows/verdict.js';
import type { Layout } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';

export interface Profiled {
  layout: Layout;
  profile: Profile;
}

interface Column {
  name: string;
  isUsed: boolean;
  now: ColumnProfile;
  last: ColumnProfile;
}

type Counts = ColumnProfile[number];

function totalOf(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/** Each trait gives from 0, for no bucket in common, to 1 for the same shares in all (Bhattacharyya's coefficient). */
function likeness(one: ColumnProfile, other: ColumnProfile, traits: number): number {
  let sum = 0;
  for (const [trait, counts] of one.slice(0, traits).entries()) {
    const others = other[trait] ?? {};
    const cells = totalOf(counts) * totalOf(others);
    for (const [bucket, count] of Object.entries(counts))
      sum += Math.sqrt((count * (others[Number(bucket)] ?? 0)) / cells);
  }
  return sum;
}

/** By how many standard deviations the first has more in this bucket. */
function lead(bucket: number, first: Counts = {}, second: Counts = {}): number {
  const [one = 0, other = 0] = [first[bucket], second[bucket]];
  return (one - other) / Math.sqrt(one + other || 1);
}

/** Two columns that hold the same sort of thing would each look like the other on one night in four. */
function isReversedBeyondChance(a: Column, b: Column, trait: number): boolean {
  const buckets = Object.keys({ ...a.now[trait], ...b.now[trait] }).map(Number);
  const reversals = buckets
    .map((bucket) => -lead(bucket, a.now[trait], b.now[trait]) * lead(bucket, a.last[trait], b.last[trait]))
    .filter((reversal) => reversal !== 0);
  // By chance, each is about 0, give or take 1. The 6 is for the long tail that only a few of them have.
  return reversals.reduce((sum, each) => sum + each, 0) > 3.5 * Math.sqrt(reversals.length) + 6;
}

function areSwapped(a: Column, b: Column): boolean {
  const traits = Math.min(a.now.length, a.last.length, b.now.length, b.last.length);
  const looksLike = (column: Column, other: Column): boolean =>
    likeness(column.now, other.last, traits) > likeness(column.now, column.last, traits);
  return (
    looksLike(a, b) &&
    looksLike(b, a) &&
    a.now.slice(0, traits).some((_, trait) => isReversedBeyondChance(a, b, trait))
  );
}

/** Pairs of which the job reads at least one. A column is known by its name, so it may move with its header. */
export function swappedColumns(file: Profiled, lastFile: Profiled): [string, string][] {
  const names = file.layout.header.map(columnName);
  const lastNames = lastFile.layout.header.map(columnName);
  const used = usedIndexes(file.layout);
  const columns = names.flatMap((name, index): Column | [] => {
    const [now, last] = [file.profile[index], lastFile.profile[lastNames.indexOf(name)]];
    if (!now || !last || names.indexOf(name) !== index) return [];
    return { name: columnLabel(file.layout.header, index), isUsed: used.includes(index), now, last };
  });
  return columns.flatMap((a, at) =>
    columns
      .slice(at + 1)
      .filter((b) => (a.isUsed || b.isUsed) && areSwapped(a, b))
      .map((b): [string, string] => [a.name, b.name]),
  );
}
