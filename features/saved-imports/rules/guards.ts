// When a saved import holds a file. Shares are compared in whole numbers, so that every edge is exact.

import { addsNumbers, countsById, keysOf, type Plan, targetName } from '../../../rules/plan/plan.js';
import type { Validation } from '../../../vocabulary/reports.js';
import { type Message, message, publicCode } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import { type Figures, GUARDS, type Guard } from '../schemas.js';
import type { Status } from './statuses.js';

export interface Hold {
  guard: Guard;
  fault: Message;
}

export interface Comparison {
  /** Null if the file's check failed. */
  now: Figures | null;
  last: Figures;
  /** Why it failed. */
  fault?: Message;
  plan: Plan | null;
  report: Partial<Validation>;
  /** An earlier file with the same bytes: a job's, or one that lay in the folder when watching began. */
  sameAs?: number | 'folder';
  newStatuses: Status[];
  swapped: [string, string][];
}

type Share = [part: number, whole: number];

const FEWEST_OVERWRITES = 20;
const MOST_NAMED = 4;

export function isAddedBefore(fault: Message | undefined): boolean {
  return fault !== undefined && publicCode(fault.code) === 'already_imported';
}

function named(columns: string[]): string[] {
  return [...new Set(columns.filter(Boolean))].slice(0, MOST_NAMED).map((column) => clip(column));
}

function columnsOf(plan: Plan | null, target: string | undefined): string[] {
  return named(
    plan?.mappings.flatMap((each) => (targetName(each.target) === target ? each.column : [])) ?? [],
  );
}

function errorsOf({ errors, skippedCells = 0, rows }: Figures): Share {
  return [Math.min(rows, errors + skippedCells), rows];
}

/** A share of nothing is none. */
function isHigherBy(points: number, [part, whole]: Share, [lastPart, lastWhole]: Share): boolean {
  const [now, last] = [BigInt(whole || 1), BigInt(lastWhole || 1)];
  return 100n * (BigInt(part) * last - BigInt(lastPart) * now) > BigInt(points) * now * last;
}

function beside(
  [count, of]: Share,
  [lastCount, lastOf]: Share,
): Record<'count' | 'of' | 'lastShare', number> {
  return { count, of, lastShare: lastCount / (lastOf || 1) };
}

function onceRead(
  rule: (now: Figures, last: Figures, files: Comparison) => Message | false,
): (files: Comparison) => Message | false {
  return (files) => files.now !== null && rule(files.now, files.last, files);
}

/** Each gives its reason to hold the file, or false. */
const RULES: Record<Guard, (files: Comparison) => Message | false> = {
  unreadable: ({ now, fault }) => now === null && !isAddedBefore(fault) && message('held.unreadable'),

  added_before: ({ fault, plan }) => {
    const { job, target } = (fault?.params ?? {}) as { job?: number; target?: string };
    return isAddedBefore(fault) && message('held.added_before', { job, columns: columnsOf(plan, target) });
  },

  same_file: ({ sameAs: job }) =>
    job === 'folder'
      ? message('held.same_file.folder')
      : job !== undefined && message('held.same_file', { job }),

  new_status: ({ newStatuses }) => {
    const column = newStatuses[0]?.column;
    if (column === undefined) return false;
    const values = newStatuses.filter((each) => each.column === column).map(({ value }) => clip(value));
    // So many are no statuses, and may be customers' cells from another column.
    return values.length > MOST_NAMED
      ? message('held.new_status.many', { column: clip(column) })
      : message('held.new_status', { column: clip(column), values });
  },

  swapped_columns: ({ swapped }) =>
    swapped.length > 0 && message('held.swapped_columns', { pairs: swapped.slice(0, MOST_NAMED).map(named) }),

  too_few_rows: onceRead(({ rows }, last, { plan, report: { removedFrom = 0, holders = 0 } }) => {
    const list = plan?.mappings.find(({ exclusive }) => exclusive);
    if (list && removedFrom * 10 > holders * 3)
      return message('held.too_few_rows.list', {
        target: targetName(list.target),
        count: removedFrom,
        of: holders,
      });
    // A file of only the new orders is as long as the day was busy, and what one lacks a later one may bring.
    if (plan?.mappings.some((mapping) => addsNumbers(mapping) && countsById(mapping))) return false;
    return rows * 10 < last.rows * 7 && message('held.too_few_rows', { rows, lastRows: last.rows });
  }),

  more_errors: onceRead((now, last, { report: { faults = [] } }) => {
    const shares = [errorsOf(now), errorsOf(last)] as const;
    const columns = named(faults.filter(({ reason }) => reason !== 'no_match').map(({ column }) => column));
    return isHigherBy(10, ...shares) && message('held.more_errors', { ...beside(...shares), columns });
  }),

  fewer_matches: onceRead(
    (now, last, { plan }) =>
      3 * now.matching * last.rows < 2 * last.matching * now.rows &&
      message('held.fewer_matches', {
        ...beside([now.matching, now.rows], [last.matching, last.rows]),
        columns: named(plan ? keysOf(plan).map(({ column }) => column) : []),
      }),
  ),

  more_overwrites: onceRead((now, last, { plan }) => {
    const targets = Object.entries(now.overwritten).flatMap(([target, count]) => {
      const shares: [Share, Share] = [
        [count, now.friends],
        [last.overwritten[target] ?? 0, last.friends],
      ];
      const holds = count >= FEWEST_OVERWRITES && isHigherBy(50, ...shares);
      return holds ? [{ target: clip(target), columns: columnsOf(plan, target), ...beside(...shares) }] : [];
    });
    targets.sort((a, b) => b.count - a.count);
    return (
      targets.length > 0 &&
      message('held.more_overwrites', {
        targets: targets.slice(0, MOST_NAMED),
        more: Math.max(0, targets.length - MOST_NAMED),
      })
    );
  }),
};

/** Empty if no guard holds the file. */
export function judge(files: Comparison, without: readonly Guard[] = []): Hold[] {
  return GUARDS.flatMap((guard) => {
    // Turning `added_before` off changes the check, which then fails only over the same bytes.
    const isOn = guard === 'added_before' || !without.includes(guard);
    const fault = isOn && RULES[guard](files);
    return fault ? [{ guard, fault }] : [];
  });
}
