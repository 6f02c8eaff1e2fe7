import type { ComponentChildren, VNode } from 'preact';
import type { Statuses } from '../../vocabulary/reports.js';
import { message, say } from '../../words/index.js';
import { countedValues, isSameValue, withCountedValues } from '../counting.js';
import { useWords } from '../words/index.js';
import { Tick } from './fields.js';
import type { Editing } from './setting.js';

interface Props extends Editing {
  column: string;
  /** A count that is not known is left unsaid. */
  values: (Pick<Statuses['values'][number], 'value'> & { count?: number })[];
  isStatus: boolean;
  /** The check waits for a tick. */
  isOpen?: boolean;
  children?: ComponentChildren;
}

/** A tick box for each value of a column. The rows with a ticked one count. */
export function CountedValues({
  column,
  values,
  isStatus,
  isOpen,
  children,
  choices,
  onChange,
}: Props): VNode {
  const t = useWords();
  const ticked = countedValues(choices, column);
  // An earlier file's status stays ticked, as this file may have it further down.
  const unseen = ticked.filter((own) => !values.some(({ value }) => isSameValue(own, value)));
  const shown: Props['values'] = [...values, ...unseen.map((own) => ({ value: String(own) }))];

  function labelOf({ value, count }: Props['values'][number]): string {
    if (count === undefined) return value || t.empty;
    return say(message('answer.status', { value: value || (isStatus ? '' : t.empty), count }), t.language);
  }

  return (
    <fieldset class={isOpen && ticked.length === 0 ? 'question open' : 'question'}>
      <legend>
        {isStatus
          ? say(message('question.order_statuses', { column }), t.language)
          : t.orders.whichValues(column)}
      </legend>
      {shown.map((own) => {
        const others = ticked.filter((value) => !isSameValue(value, own.value));
        return (
          <Tick
            key={own.value}
            label={labelOf(own)}
            checked={others.length < ticked.length}
            onChange={(isOn) =>
              onChange(withCountedValues(choices, column, isOn ? [...others, own.value] : others))
            }
          />
        );
      })}
      {children}
    </fieldset>
  );
}
