import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice } from '../../features/export/schemas.js';
import { Button } from '../parts/button.js';
import { Select, TextField, Tick } from '../parts/fields.js';
import { useShop } from '../shop.js';
import { findTarget, targetOptions, valueOptions } from '../targets.js';
import { useWords } from '../words/index.js';

type Where = NonNullable<Choice['where']>;

interface Line {
  target: string;
  /** Undefined until she has chosen. Blank is "no value". */
  value?: string;
}

/** Stands for the blank in a list of values, where '' means that nothing is chosen. */
const NO_VALUE = ' ';

/** Narrows a choice of friends by their values. `onChange` gets undefined while a line is half filled in. */
export function Conditions({ onChange }: { onChange(where: Where | undefined): void }): VNode {
  const t = useWords();
  const words = t.exporting;
  const { targets } = useShop();
  const [lines, setLines] = useState<Line[]>([]);

  function change(next: Line[]): void {
    setLines(next);
    const whole = next.flatMap(({ target, value }) =>
      target && value !== undefined ? { target, value } : [],
    );
    onChange(whole.length === next.length ? whole : undefined);
  }

  function lineOf({ target: name, value }: Line, at: number): VNode {
    const target = findTarget(targets, name);
    const listed = target && valueOptions(t, target);
    const setValue = (text: string | undefined): void =>
      change(lines.with(at, { target: name, value: text }));
    return (
      <fieldset key={at} class="fields" aria-label={words.condition(at + 1)}>
        <Select
          label={words.field}
          value={name}
          options={[['', t.choose], ...targetOptions(t, targets)]}
          onChange={(next) => change(lines.with(at, { target: next }))}
        />
        {listed ? (
          <Select
            label={target.kind === 'list' ? words.holds : words.is}
            value={value ?? ''}
            options={[['', t.choose], ...listed, [NO_VALUE, words.noValue]]}
            onChange={(text) => setValue(text || undefined)}
          />
        ) : (
          target && (
            <TextField
              label={target.kind === 'list' ? words.holds : words.is}
              value={value ?? ''}
              onChange={(text) => setValue(text.trim() ? text : undefined)}
            />
          )
        )}
        <span class="tools">
          {target && !listed && (
            <Tick
              label={words.noValue}
              checked={value === ''}
              onChange={(isOn) => setValue(isOn ? '' : undefined)}
            />
          )}
          <Button look="link" onClick={() => change(lines.toSpliced(at, 1))}>
            {t.remove}
          </Button>
        </span>
      </fieldset>
    );
  }

  return (
    <>
      {lines.map(lineOf)}
      {lines.length > 1 && <p class="quiet">{words.several}</p>}
      <div>
        <Button look="link" onClick={() => change([...lines, { target: '' }])}>
          {words.narrow}
        </Button>
      </div>
    </>
  );
}
