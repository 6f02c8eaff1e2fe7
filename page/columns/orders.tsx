import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Figure, Review } from '../../features/proposal/schemas.js';
import type { MappingInput } from '../../vocabulary/spec.js';
import { message, say } from '../../words/index.js';
import { isOfColumn } from '../choices.js';
import { counts, idColumns, withCounting } from '../counting.js';
import { useOnceTrue } from '../hooks.js';
import { Select } from '../parts/fields.js';
import type { Editing } from '../parts/setting.js';
import { useShop } from '../shop.js';
import { targetOptions } from '../targets.js';
import { useWords } from '../words/index.js';

/** For a file of orders: where its figures go, and whether it has all orders. The columns below show the same mappings. */
export function Orders({ review, ...editing }: Editing & { review: Review | undefined }): VNode | null {
  const t = useWords();
  const words = t.orders;
  const { targets } = useShop();
  const { choices, onChange } = editing;
  const { orders, questions = [] } = review ?? {};
  const wasAsked = useOnceTrue(questions.some(({ code }) => code === 'all_or_new'));
  if (!orders && !wasAsked) return null;

  const { figures = [] } = orders ?? {};
  const counting = choices.mappings.filter((mapping) => counts(mapping, targets));
  const [order = counting.length === 0 && orders?.order] = counting.flatMap(idColumns);
  const mappingOf = ({ csvColumn, combine }: Figure): MappingInput | undefined =>
    choices.mappings.find((own) => isOfColumn(own, csvColumn) && own.combine === combine);

  function saveAs(offer: Figure, target: string): void {
    const { figure, ...offered } = offer;
    const old = mappingOf(offer);
    const others = choices.mappings.filter((own) => own !== old && (!target || own.target !== target));
    const mode = figure === 'last' ? undefined : counting[0]?.mode;
    onChange({ ...choices, mappings: target ? [...others, { ...offered, mode, ...old, target }] : others });
  }

  const namesFor = ({ figure }: Figure): string[] =>
    targets.targets
      .filter(({ kind }) => kind === (figure === 'last' ? 'date' : 'number'))
      .map(({ name }) => name);
  return (
    <section class="card">
      <h2>{words.title}</h2>
      {(order || !orders?.order) && <p>{order ? words.lead(order) : words.noNumbers}</p>}
      {counting.length > 0 && <AllOrNew counting={counting} {...editing} />}
      <div class="fields">
        {figures.map((offer) => (
          <Select
            key={offer.figure}
            label={words.figureFrom(words.figures[offer.figure], offer.csvColumn)}
            value={mappingOf(offer)?.target ?? ''}
            options={[['', words.noFigure], ...targetOptions(t, targets, namesFor(offer))]}
            onChange={(target) => saveAs(offer, target)}
          />
        ))}
      </div>
      {orders && !figures.some(({ figure }) => figure === 'total') && <p class="quiet">{words.noAmount}</p>}
    </section>
  );
}

function AllOrNew({ counting, choices, onChange }: Editing & { counting: MappingInput[] }): VNode {
  const { language } = useWords();
  const { targets } = useShop();
  const name = useId();
  const byId = counting.every((mapping) => idColumns(mapping).length > 0);
  const answers = [
    ['add', message('answer.new_orders', { byId })],
    ['set', message('answer.all_orders')],
  ] as const;
  return (
    <fieldset class={counting.every(({ mode }) => mode) ? 'question' : 'question open'}>
      <legend>{say(message('question.all_or_new'), language)}</legend>
      {answers.map(([mode, label]) => (
        <label key={mode} class="tick">
          <input
            type="radio"
            name={name}
            checked={counting.every((own) => own.mode === mode)}
            // A number that only added its rows must still sum them when it replaces the total.
            onChange={() =>
              onChange(withCounting(choices, targets, ({ combine }) => ({ mode, combine: combine ?? 'sum' })))
            }
          />
          {say(label, language)}
        </label>
      ))}
    </fieldset>
  );
}
