import type { VNode } from 'preact';
import type { Guard } from '../../features/saved-imports/schemas.js';
import { Table } from '../parts/table.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { SavedJob } from '../types.js';
import { useWords } from '../words/index.js';
import { n } from '../words/shapes.js';

/** Each figure, and the guard that watches it. */
const FIGURES: [figure: 'rows' | 'matching' | 'errors' | 'updated', guard?: Guard][] = [
  ['rows', 'too_few_rows'],
  ['matching', 'fewer_matches'],
  ['errors', 'more_errors'],
  ['updated'],
];

/** A held file's figures beside the last good file's. Those that hold it stand out. */
export function Comparison({ saved: { figures, lastGood, held } }: { saved: SavedJob }): VNode | null {
  const t = useWords();
  const words = t.held;
  const { targets } = useShop();
  if (!lastGood) return null;
  const last = lastGood.figures;
  const faultOf = (guard?: Guard) => held.find((reason) => reason.guard === guard)?.fault;
  const blamed = (faultOf('more_overwrites')?.params as { targets: { target: string }[] } | undefined)
    ?.targets;
  const row = (label: string, now: number | undefined, then: number | undefined, holds: unknown) => [
    label,
    holds ? <strong class="loss">{n(now)}</strong> : figures ? n(now) : '–',
    n(then),
  ];
  const overwritten = Object.entries(figures?.overwritten ?? {}).filter(
    ([target, count]) => count > 0 || last.overwritten[target],
  );
  return (
    <section class="card">
      <div class="split">
        <h2>{words.compared}</h2>
        <p class="quiet">
          <a href={`#/jobs/${lastGood.jobId}`}>{lastGood.fileName || `#${lastGood.jobId}`}</a> ·{' '}
          {t.when(lastGood.at)}
        </p>
      </div>
      <Table
        label={words.compared}
        kind="figures"
        header={['', words.thisFile, words.lastFile]}
        rows={[
          ...FIGURES.map(([name, guard]) =>
            row(words.figures[name], figures?.[name], last[name], faultOf(guard)),
          ),
          ...(figures?.skippedCells || last.skippedCells
            ? [
                row(
                  words.skippedCells,
                  figures?.skippedCells ?? 0,
                  last.skippedCells ?? 0,
                  faultOf('more_errors'),
                ),
              ]
            : []),
          ...overwritten.map(([target, count]) =>
            row(
              words.overwritten(targetLabel(t, targets, target)),
              count,
              last.overwritten[target],
              blamed?.some((each) => each.target === target),
            ),
          ),
        ]}
      />
    </section>
  );
}
