// The few numbers by which one file is compared with another.

import type { FriendChange } from '../../../rules/changes/friend-change.js';
import { effectOf } from '../../../rules/changes/stored-values.js';
import { type Key, keysOf, type Mapping, type Plan, targetName } from '../../../rules/plan/plan.js';
import type { JobStats, Validation } from '../../../vocabulary/reports.js';
import type { Figures } from '../schemas.js';

type Overwritten = Figures['overwritten'];

const INVALID_KEY: Record<Key['kind'], string[]> = {
  phone: ['invalid_mobile_no'],
  email: ['invalid_email'],
  exact: [],
};

/** The CMS's own worker may have left other shapes in a job's row. What it did not count is none. */
function counted(count: unknown): number {
  return Number.isSafeInteger(count) ? Math.max(0, count as number) : 0;
}

export function figuresOf(
  report: Partial<JobStats & Validation>,
  plan: Plan,
  overwritten: Overwritten,
): Figures {
  const keyless = ['missing_key', ...keysOf(plan).flatMap(({ kind }) => INVALID_KEY[kind])];
  const skippedAs = (reasons: string[]): number =>
    (Array.isArray(report.reasons) ? report.reasons : [])
      .filter(({ reason }) => reasons.includes(reason))
      .reduce((sum, { count }) => sum + counted(count), 0);
  const unmatched = counted(report.noMatch) + skippedAs(keyless);
  // A row that is older than what is stored has passed `where`, and has found its friend.
  const rows = counted(counted(report.total) - counted(report.filtered) + counted(report.older));
  const updated = counted(report.willUpdate ?? report.updated);
  return {
    rows,
    matching: Math.max(0, rows - unmatched),
    // A forgotten person's row is no sign that the file is broken.
    errors: counted(counted(report.errors) - skippedAs(['forgotten'])),
    skippedCells: counted(report.skippedCells) || undefined,
    friends: updated + counted(report.unchanged),
    updated,
    overwritten,
  };
}

/** Adding to a number, or moving a list's items, changes a stored value every night and loses none. */
function canOverwrite({ mode }: Mapping): boolean {
  return mode !== 'add' && mode !== 'remove';
}

export function overwrittenInCheck({ mappings }: Plan, { targets }: Partial<Validation>): Overwritten {
  return Object.fromEntries(
    mappings.filter(canOverwrite).map(({ target }) => {
      const effects = targets?.[targetName(target)];
      return [targetName(target), counted(effects?.overwritten) + counted(effects?.cleared)];
    }),
  );
}

/** Adds an import's changes to `overwritten`, as its check would have counted them. */
export function countOverwritten(
  { mappings }: Plan,
  changes: FriendChange[],
  overwritten: Overwritten,
): void {
  mappings.forEach((mapping, index) => {
    if (!canOverwrite(mapping)) return;
    const lost = changes.filter(({ from, to }) => {
      const [before = null, after = null] = [from[index], to[index]];
      return before !== after && ['overwritten', 'cleared'].includes(effectOf(mapping, before, after));
    });
    const name = targetName(mapping.target);
    overwritten[name] = (overwritten[name] ?? 0) + lost.length;
  });
}
