import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Review } from '../../features/proposal/schemas.js';
import { isStatusColumn } from '../../rules/orders/columns.js';
import { isOfColumn } from '../choices.js';
import { countedValues, counts, withCountedValues } from '../counting.js';
import { Button } from '../parts/button.js';
import { CountedValues } from '../parts/counted-values.js';
import { Select } from '../parts/fields.js';
import type { Editing } from '../parts/setting.js';
import { useShop } from '../shop.js';
import { useWords } from '../words/index.js';

/** The columns that choose rows: those that are asked about, and those that have a condition. */
export function Rows({ review, ...editing }: Editing & { review: Review | undefined }): VNode | null {
  const words = useWords().orders;
  const { targets } = useShop();
  const { choices, onChange } = editing;
  const asked = (review?.questions ?? []).flatMap(({ code, csvColumn }) =>
    code === 'order_statuses' ? csvColumn : [],
  );
  const chosen = (choices.options.where ?? []).map(({ csvColumn }) => csvColumn);
  // A column stays when its last tick goes, or it would vanish under the hand.
  const shown = useRef(new Map<string, Review['statuses'][number]['values']>()).current;
  for (const csvColumn of [...chosen, ...asked]) {
    const { values } = review?.statuses.find(({ column }) => isOfColumn({ csvColumn }, column)) ?? {};
    shown.set(csvColumn, values ?? shown.get(csvColumn) ?? []);
  }
  if (shown.size === 0) return null;

  const isOfSales = (column: string): boolean =>
    isStatusColumn(column) && choices.mappings.some((mapping) => counts(mapping, targets));
  function remove(column: string): void {
    shown.delete(column);
    onChange(withCountedValues(choices, column, []));
  }
  return (
    <section class="card">
      <h2>{words.rowsTitle}</h2>
      {[...shown].map(([column, values]) => (
        <CountedValues
          key={column}
          column={column}
          values={values}
          isStatus={isOfSales(column)}
          isOpen={asked.includes(column)}
          {...editing}
        >
          {!isOfSales(column) && (
            <Button look="link" onClick={() => remove(column)}>
              {words.allValues}
            </Button>
          )}
        </CountedValues>
      ))}
      <p class="quiet">
        {[...shown.keys()].some(isOfSales) && words.takenBack} {words.firstRows}
      </p>
    </section>
  );
}

interface Props extends Editing {
  columns: string[];
  cellsOf(column: string): string[];
}

/** A condition needs a value, so it begins with the column's first. */
export function AddCondition({ columns, cellsOf, choices, onChange }: Props): VNode {
  const t = useWords();
  const [isChoosing, setChoosing] = useState(false);
  const free = columns.filter((column) => countedValues(choices, column).length === 0);
  return (
    <div class="column">
      {isChoosing ? (
        <Select
          label={t.orders.conditionColumn}
          value=""
          options={['', ...free].map((column) => [column, column || t.choose])}
          onChange={(column) => {
            setChoosing(false);
            onChange(withCountedValues(choices, column, [cellsOf(column)[0] ?? '']));
          }}
        />
      ) : (
        <Button look="link" onClick={() => setChoosing(true)}>
          {t.orders.addCondition}
        </Button>
      )}
    </div>
  );
}
