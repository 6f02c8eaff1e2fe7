// When a saved import holds a file. Shares are compared in whole numbers, so that every edge is exact.

import { type Message, message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Figures } from '../schemas.js';
import { GUARDS, type Guard } from '../schemas.js';

export interface Hold {
  guard: Guard;
  fault: Message;
}

interface Comparison {
  /** Null if the file's check failed. */
  now: Figures | null;
  last: Figures;
  /** The last good file's job, if this file has the same bytes. */
  sameAsJob?: number;
}

type Share = [part: number, whole: number];

const FEWEST_OVERWRITES = 20;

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
  rule: (now: Figures, last: Figures) => Message | false,
): (files: Comparison) => Message | false {
  return ({ now, last }) => now !== null && rule(now, last);
}

/** Each gives its reason to hold the file, or false. */
const RULES: Record<Guard, (files: Comparison) => Message | false> = {
  unreadable: ({ now }) => now === null && message('held.unreadable'),

  same_file: ({ sameAsJob: job }) => job !== undefined && message('held.same_file', { job }),

  too_few_rows: onceRead(
    ({ rows }, last) =>
      rows * 10 < last.rows * 7 && message('held.too_few_rows', { rows, lastRows: last.rows }),
  ),

  more_errors: onceRead((now, last) => {
    const shares: [Share, Share] = [
      [now.errors, now.rows],
      [last.errors, last.rows],
    ];
    return isHigherBy(10, ...shares) && message('held.more_errors', beside(...shares));
  }),

  fewer_matches: onceRead(
    (now, last) =>
      3 * now.matching * last.rows < 2 * last.matching * now.rows &&
      message('held.fewer_matches', beside([now.matching, now.rows], [last.matching, last.rows])),
  ),

  more_overwrites: onceRead((now, last) => {
    const targets = Object.entries(now.overwritten).flatMap(([target, count]) => {
      const shares: [Share, Share] = [
        [count, now.friends],
        [last.overwritten[target] ?? 0, last.friends],
      ];
      const holds = count >= FEWEST_OVERWRITES && isHigherBy(50, ...shares);
      return holds ? [{ target: clip(target), ...beside(...shares) }] : [];
    });
    targets.sort((a, b) => b.count - a.count);
    return (
      targets.length > 0 &&
      message('held.more_overwrites', { targets: targets.slice(0, 4), more: Math.max(0, targets.length - 4) })
    );
  }),
};

/** Empty if no guard holds the file. */
export function judge(files: Comparison, without: readonly Guard[] = []): Hold[] {
  return GUARDS.flatMap((guard) => {
    const fault = !without.includes(guard) && RULES[guard](files);
    return fault ? [{ guard, fault }] : [];
  });
}
