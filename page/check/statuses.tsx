import type { ComponentChildren, VNode } from 'preact';
import type { Choices } from '../choices.js';
import { countedValues, counts } from '../counting.js';
import { CountedValues } from '../parts/counted-values.js';
import type { Editing } from '../parts/setting.js';
import { useShop } from '../shop.js';
import type { Validation } from '../types.js';
import { useWords } from '../words/index.js';

interface Props {
  report: Validation;
  checked: Choices;
  editing: Editing;
  /** The button that checks again. */
  children: ComponentChildren;
}

/** The whole file's statuses, of which the first rows may have shown only some. */
export function Statuses({ report, checked, editing, children }: Props): VNode | null {
  const words = useWords().orders;
  const { targets } = useShop();
  const statuses = report.reading?.statuses?.filter(
    ({ column }) => countedValues(checked, column).length > 0,
  );
  const isOfSales = checked.mappings.some((mapping) => counts(mapping, targets));
  if (!statuses?.length) return null;
  return (
    <section class="card">
      <h2>{words.rowsTitle}</h2>
      {statuses.map((own) => (
        <CountedValues key={own.column} {...own} isStatus={isOfSales} {...editing} />
      ))}
      {isOfSales && <p class="quiet">{words.takenBack}</p>}
      {children}
    </section>
  );
}
