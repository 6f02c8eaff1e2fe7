import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: Props): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
