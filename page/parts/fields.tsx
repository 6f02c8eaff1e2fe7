import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props {
  label: string;
  /** The label is only spoken, as what stands beside the field says the same. */
  bare?: boolean;
  value: string;
  onChange(value: string): void;
}

/** `children` gets the id that ties the control to its label. */
export function Field({
  label,
  bare,
  children,
}: Pick<Props, 'label' | 'bare'> & { children(id: string): VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export function Select({
  label,
  bare,
  value,
  options,
  onChange,
}: Props & { options: [value: string, text: string][] }): VNode {
  return (
    <Field label={label} bare={bare}>
      {(id) => (
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function TextField({ label, bare, value, onChange }: Props): VNode {
  return (
    <Field label={label} bare={bare}>
      {(id) => (
        <input id={id} type="text" value={value} onInput={(event) => onChange(event.currentTarget.value)} />
      )}
    </Field>
  );
}

export function Tick({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(isOn: boolean): void;
}): VNode {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
