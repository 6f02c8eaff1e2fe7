import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { MappingInput } from '../../vocabulary/spec.js';
import type { Choices } from '../choices.js';
import { answerIn, type Setting, withAnswer } from '../settings.js';
import { Select } from './fields.js';

export interface Editing {
  choices: Choices;
  onChange(choices: Choices): void;
}

/** Shows and changes this mapping alone. While the form is filled in, two may have the same target. */
export function editingOnly({ choices, onChange }: Editing, mapping: MappingInput): Editing {
  return {
    choices: { ...choices, mappings: [mapping] },
    onChange: ({ mappings: [changed = mapping], ...rest }) =>
      onChange({ ...rest, mappings: choices.mappings.map((own) => (own === mapping ? changed : own)) }),
  };
}

interface Props extends Editing {
  setting: Setting;
  /** Of the mapping that it is about. */
  target?: string;
}

export function SettingSelect({ setting, target, choices, onChange }: Props): VNode {
  const { label, answers, unset } = setting;
  const place = answerIn(choices, setting, target);
  const options = answers.map(({ text }, at): [string, string] => [String(at), text]);
  return (
    <Select
      label={label}
      value={String(place < 0 && typeof unset === 'number' ? unset : place)}
      options={typeof unset === 'string' ? [['-1', unset], ...options] : options}
      onChange={(at) => onChange(withAnswer(choices, setting, Number(at), target))}
    />
  );
}

/** No answer is ticked until the user ticks one. */
export function SettingQuestion({ setting, target, choices, onChange }: Props): VNode {
  const name = useId();
  const place = answerIn(choices, setting, target);
  return (
    <fieldset class={place < 0 ? 'question open' : 'question'}>
      <legend>{setting.label}</legend>
      {setting.answers.map(({ text }, at) => (
        <label key={at} class="tick">
          <input
            type="radio"
            name={name}
            checked={at === place}
            onChange={() => onChange(withAnswer(choices, setting, at, target))}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
