import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Question, Review } from '../../features/proposal/schemas.js';
import type { MappingInput, MappingOptionName } from '../../vocabulary/spec.js';
import type { Code } from '../../words/index.js';
import { counts } from '../counting.js';
import { Button } from '../parts/button.js';
import { Tick } from '../parts/fields.js';
import { type Editing, SettingQuestion, SettingSelect } from '../parts/setting.js';
import { mappingSetting, optionsOf, questionSetting, withMapping } from '../settings.js';
import { useShop } from '../shop.js';
import { findTarget } from '../targets.js';
import { useWords } from '../words/index.js';
import type { ChoiceOption } from '../words/shapes.js';
import { OrderIds } from './order-ids.js';
import { Allowed, Replacements, Separators, Stored } from './values.js';

/** The faults in the first rows that bring an option out from under "More options". */
const CALLED_FOR: Partial<Record<Code, ChoiceOption>> = {
  'ambiguous_date.order': 'dateOrder',
  'ambiguous_date.mixed_orders': 'dateOrder',
  'ambiguous_date.unplaced_year': 'dateOrder',
  'ambiguous_number.decimal': 'decimal',
};

interface Props extends Editing {
  mapping: MappingInput;
  columns: string[];
  sample: Review['samples'][number] | undefined;
  questions: Question[];
  onSaveTwice(): void;
  /** The choice of its target. */
  children: ComponentChildren;
}

export function Mapping({
  mapping,
  columns,
  sample,
  questions,
  onSaveTwice,
  children,
  ...editing
}: Props): VNode {
  const t = useWords();
  const { targets } = useShop();
  const target = findTarget(targets, mapping.target);
  const [more, setMore] = useState(false);
  // An option that is out stays out, or it would vanish under the hand that resets it.
  const broughtOut = useRef(new Set<string>());

  // As order numbers are, which go to a number only by being counted.
  const isOnlyCountable = sample?.cells[0]?.fault?.code === 'invalid_number';

  function isShown(name: MappingOptionName): boolean {
    const id = `${mapping.target} ${name}`;
    const isAsked = questions.some(({ answers }) => answers.some((answer) => answer.mapping?.[name]));
    const isCalledFor = sample?.cells.some(({ fault }) => fault && CALLED_FOR[fault.code] === name);
    if (name === 'mode' || mapping[name] || isCalledFor || (name === 'combine' && isOnlyCountable))
      broughtOut.current.add(id);
    return more || (!isAsked && broughtOut.current.has(id));
  }

  return (
    <div class="mapping">
      <div class="fields">
        {children}
        {target &&
          optionsOf(target)
            .filter(isShown)
            .map((name) => (
              <SettingSelect
                key={name}
                setting={mappingSetting(t, name, target)}
                target={target.name}
                {...editing}
              />
            ))}
        {counts(mapping, targets) && isShown('per') && (
          <OrderIds mapping={mapping} columns={columns} {...editing} />
        )}
      </div>
      {target?.kind === 'date' && isShown('asOf') && (
        <Tick
          label={t.orders.newestOnly}
          checked={Boolean(mapping.asOf)}
          onChange={(asOf) =>
            editing.onChange(withMapping(editing.choices, target.name, (own) => ({ ...own, asOf })))
          }
        />
      )}
      {target && (
        <>
          {questions.map((question) => (
            <SettingQuestion
              key={question.code}
              setting={questionSetting(t, question)}
              target={target.name}
              {...editing}
            />
          ))}
          {!questions.some(({ code }) => code === 'list_separators') && (
            <Separators mapping={mapping} target={target} {...editing} />
          )}
          <Replacements mapping={mapping} target={target} suggested={sample?.values} {...editing} />
          <Allowed target={target} />
          <div class="split">
            <Stored cells={sample?.cells ?? []} mapping={mapping} target={target} />
            <Button look="link" expanded={more} onClick={() => setMore(!more)}>
              {t.columns.more}
            </Button>
          </div>
          {more && (
            <Button look="link" onClick={onSaveTwice}>
              {t.columns.saveTwice}
            </Button>
          )}
        </>
      )}
    </div>
  );
}
