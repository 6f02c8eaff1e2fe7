import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MappingInput } from '../../vocabulary/spec.js';
import { Button } from '../parts/button.js';
import { Notice } from '../parts/notice.js';
import { Table } from '../parts/table.js';
import { Value } from '../parts/value.js';
import { useShop } from '../shop.js';
import { fullName, targetLabel } from '../targets.js';
import type { Validation } from '../types.js';
import { useWords } from '../words/index.js';
import { n } from '../words/shapes.js';

const FIRST_SHOWN = 6;

/** What a dry run would do to each target, and its first changes with old and new side by side. */
export function Changes({ report, mappings }: { report: Validation; mappings: MappingInput[] }): VNode {
  const t = useWords();
  const words = t.check;
  const { targets } = useShop();
  const [all, setAll] = useState(false);
  const { changes = [] } = report;
  const order = mappings.map(({ target }) => fullName(target));
  const effects = Object.entries(report.targets ?? {}).sort(
    ([a], [b]) => order.indexOf(a) - order.indexOf(b),
  );
  const overwritten = effects.reduce((sum, [, counts]) => sum + counts.overwritten, 0);
  const cleared = effects.reduce((sum, [, counts]) => sum + counts.cleared, 0);

  const hasAdded = effects.some(([, { added }]) => added);
  const loss = (count: number): VNode => <span class={count > 0 ? 'loss' : 'quiet'}>{n(count)}</span>;

  return (
    <div class="pair">
      <section class="card">
        <h2>{words.effects}</h2>
        <Table
          label={words.effects}
          kind="figures"
          header={[
            words.field,
            words.filled,
            ...(hasAdded ? [words.added] : []),
            words.overwritten,
            words.cleared,
          ]}
          rows={effects.map(([target, counts]) => [
            targetLabel(t, targets, target),
            n(counts.filled),
            ...(hasAdded ? [n(counts.added)] : []),
            loss(counts.overwritten),
            loss(counts.cleared),
          ])}
        />
        {overwritten + cleared > 0 && (
          <Notice tone="warn">
            {overwritten > 0 && <p>{words.willOverwrite(overwritten)}</p>}
            {cleared > 0 && <p>{words.willClear(cleared)}</p>}
          </Notice>
        )}
      </section>
      {changes.length > 0 && (
        <section class="card">
          <h2>{words.changes}</h2>
          <Table
            label={words.changes}
            kind="changes"
            header={[words.row, words.field, words.from, words.to]}
            rows={changes
              .slice(0, all ? undefined : FIRST_SHOWN)
              .map(({ row, target, from, to }) => [
                row || t.effects.notInFile,
                targetLabel(t, targets, target),
                <Value key="from" of={from} target={target} />,
                <Value key="to" of={to} target={target} />,
              ])}
          />
          {changes.length > FIRST_SHOWN && (
            <Button look="link" expanded={all} onClick={() => setAll(!all)}>
              {all ? t.showFewer : words.showAll(changes.length)}
            </Button>
          )}
        </section>
      )}
    </div>
  );
}
