// The cures for a check that has stopped, because an amount might be counted twice.
import type { VNode } from 'preact';
import type { Review } from '../../features/proposal/schemas.js';
import type { MappingInput } from '../../vocabulary/spec.js';
import { type Code, type Message, message, say } from '../../words/index.js';
import { post } from '../api.js';
import { type Choices, isOfColumn, specOf } from '../choices.js';
import { idColumns, isSameValue, withCounting } from '../counting.js';
import { useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import { CountedValues } from '../parts/counted-values.js';
import type { Editing } from '../parts/setting.js';
import { useShop } from '../shop.js';
import type { Targets } from '../types.js';
import { useWords, type Words } from '../words/index.js';

interface Stop {
  t: Words;
  targets: Targets;
  /** Those that were checked. */
  choices: Choices;
  params: { job?: number; column?: string; status?: string };
  /** The column that tells an order's items apart. */
  item?: string;
}

type Way = [text: string, choices: Choices];

const WAYS: Partial<Record<Code, (stop: Stop) => Way[]>> = {
  already_imported: correctionOrAgain,
  'already_imported.alike': correctionOrAgain,
  'already_imported.no_notes': (stop) => [again(stop, stop.t.stops.again)],
  'unclear_orders.repeated': (stop) => {
    const {
      params: { column = '' },
      item,
    } = stop;
    return [[column], ...(item ? [[column, item]] : []), []].map((per) => countedBy(stop, per));
  },
  // With order numbers, "every row" would undo them. Ticking every status does what is meant.
  'unclear_orders.cancelled': (stop) =>
    stop.choices.mappings.some((mapping) => idColumns(mapping).length > 0) ? [] : [countedBy(stop, [])],
  'unclear_orders.without_ids': allOrdersOrAgain,
  'unclear_orders.other_ids': allOrdersOrAgain,
};

function again({ choices }: Stop, text: string): Way {
  const { corrects: _, ...options } = choices.options;
  return [text, { ...choices, options: { ...options, again: true } }];
}

function correctionOrAgain(stop: Stop): Way[] {
  const {
    t,
    choices,
    params: { job = 0 },
  } = stop;
  return [
    [t.stops.correction(job), { ...choices, options: { ...choices.options, corrects: job } }],
    again(stop, t.stops.again),
  ];
}

function allOrdersOrAgain(stop: Stop): Way[] {
  const { t, choices, targets } = stop;
  const replacing = withCounting(choices, targets, (own) =>
    idColumns(own).length > 0 ? { mode: 'set', combine: own.combine ?? 'sum' } : {},
  );
  return [[t.stops.allOrders, replacing], again(stop, t.stops.noneCounted)];
}

function countedBy({ t, choices, targets }: Stop, columns: string[]): Way {
  // The number of orders is by orders, also where the amounts are by items.
  const perOf = ({ per, combine }: MappingInput): MappingInput['per'] =>
    per ?? (combine === 'count' ? columns.slice(0, 1) : columns);
  return [
    say(message('answer.per', { columns }), t.language),
    withCounting(choices, targets, (own) => ({ per: perOf(own) })),
  ];
}

interface Props {
  fault: Message;
  uploadId: string;
  checked: Choices;
  editing: Editing;
  busy: boolean;
  onCheck(choices: Choices): void;
}

export function WaysOn({ fault, uploadId, checked, editing, busy, onCheck }: Props): VNode | null {
  const t = useWords();
  const { targets } = useShop();
  const params: Stop['params'] = fault.params ?? {};
  const { column, status } = params;
  // A check that has stopped reports nothing of the file, so its first rows are asked.
  const { data: review } = useLoad(uploadId, async () =>
    fault.code.startsWith('unclear_orders')
      ? post<Review>(`uploads/${uploadId}/review`, specOf(checked))
      : undefined,
  );
  const ways = WAYS[fault.code]?.({ t, targets, choices: checked, params, item: review?.orders?.item });
  if (!ways) return null;

  const seen = review?.statuses.find((own) => isOfColumn({ csvColumn: column }, own.column))?.values ?? [];
  return (
    <section class="card">
      <h2>{t.stops.title}</h2>
      {column && status && (
        <CountedValues
          column={column}
          values={seen.some(({ value }) => isSameValue(value, status)) ? seen : [...seen, { value: status }]}
          isStatus
          isOpen
          {...editing}
        />
      )}
      <div class="ways">
        {ways.map(([text, choices]) => (
          <Button key={text} busy={busy} onClick={() => onCheck(choices)}>
            {text}
          </Button>
        ))}
      </div>
    </section>
  );
}
