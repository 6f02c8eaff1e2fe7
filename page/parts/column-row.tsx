import type { VNode } from 'preact';
import { fullName, targetOption } from '../targets.js';
import type { MappingInput, Targets } from '../types.js';
import { useWords } from '../words/index.js';
import { Select } from './select.js';

interface Props {
  column: string;
  samples: string[];
  isKey: boolean;
  mapping: MappingInput | undefined;
  targets: Targets;
  onChange(mapping: MappingInput | undefined): void;
}

export function ColumnRow({ column, samples, isKey, mapping, targets, onChange }: Props): VNode {
  const t = useWords();
  const words = t.columns;
  const target = mapping && targets.targets.find(({ name }) => name === fullName(mapping.target));
  const setting = (name: 'mode' | 'dateOrder' | 'decimal', texts: Record<string, string>): VNode => (
    <Select
      label={words[name]}
      value={mapping?.[name] ?? (name === 'mode' ? 'set' : '')}
      options={Object.entries(texts)}
      onChange={(value) => mapping && onChange({ ...mapping, [name]: value || undefined })}
    />
  );
  return (
    <fieldset class="column" aria-label={column}>
      <div class="about">
        <strong>{column}</strong> {isKey && <span class="badge success">{words.isKey}</span>}
        <p class="quiet samples">{samples.join(' · ')}</p>
      </div>
      <Select
        label={words.saveAs}
        value={target?.name ?? ''}
        options={[
          ['', isKey ? words.keyOnly : words.skip],
          ...targets.targets.map(({ name }): [string, string] => [name, targetOption(t, targets, name)]),
        ]}
        onChange={(name) =>
          onChange(name ? { csvColumn: column, target: name, mode: mapping?.mode } : undefined)
        }
      />
      {target && setting('mode', words.modes)}
      {target?.kind === 'date' && setting('dateOrder', words.dateOrders)}
      {target?.kind === 'number' && setting('decimal', words.decimals)}
      {target?.options && (
        <p class="quiet allowed">
          {words.allowed}: {target.options.join(', ')}
        </p>
      )}
    </fieldset>
  );
}
