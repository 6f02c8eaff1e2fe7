import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { columnName } from '../../rules/text.js';
import { Select, TextField } from '../parts/fields.js';
import type { Editing } from '../parts/setting.js';
import { withMapping } from '../settings.js';
import { valueOptions } from '../targets.js';
import { useWords } from '../words/index.js';
import type { FaultGroup } from './cures.js';

/** The check reports no more of a cell, and a replacement must name all of it. */
const LONGEST_REPORTED = 200;

interface Props {
  value: string;
  count: number;
  group: FaultGroup;
  editing?: Editing;
}

export function FaultyValue({ value, count, group, editing }: Props): VNode {
  const t = useWords();
  const [target] = group.targets;
  const listed = group.replace === 'any' && target ? valueOptions(t, target) : [];
  const [typing, setTyping] = useState(false);
  const isSame = ([from]: [string, unknown]): boolean => columnName(from) === columnName(value);
  const own = editing?.choices.mappings.find((mapping) => mapping.target === target?.name);
  const [, given] = Object.entries(own?.values ?? {}).find(isSame) ?? [];
  const isTyped = !listed && (typing || (given !== undefined && given !== null));

  /** Null is a blank, and undefined takes the answer back. */
  function answer(replacement: string | null | undefined): void {
    if (!editing) return;
    const next = group.targets.reduce(
      (choices, { name }) =>
        withMapping(choices, name, (mapping) => {
          const pairs = Object.entries(mapping.values ?? {}).filter((pair) => !isSame(pair));
          if (replacement !== undefined) pairs.push([value, replacement]);
          return { ...mapping, values: pairs.length > 0 ? Object.fromEntries(pairs) : undefined };
        }),
      editing.choices,
    );
    editing.onChange(next);
  }

  function choose(choice: string): void {
    setTyping(choice === 'type');
    answer(choice.startsWith('=') ? choice.slice(1) : choice === 'blank' ? null : undefined);
  }

  const replacements: [string, string][] = listed?.map(([option, text]) => [`=${option}`, text]) ?? [
    ['type', t.mend.type],
  ];
  const choice = isTyped ? 'type' : given === null ? 'blank' : `=${given}`;
  const options: [string, string][] = [['', t.mend.leave], ...replacements, ['blank', t.mend.blank]];
  return (
    <div class="faulty-value">
      <p>
        <mark>{value}</mark> <span class="quiet">{t.rows(count)}</span>
      </p>
      {editing && group.replace && value.length < LONGEST_REPORTED && (
        <Select
          bare
          label={t.mend.shouldBe(value)}
          value={
            given !== undefined || typing ? (options.find(([option]) => option === choice)?.[0] ?? '') : ''
          }
          options={options}
          onChange={choose}
        />
      )}
      {editing && isTyped && (
        <TextField
          bare
          label={t.mend.typed(value)}
          value={String(given ?? '')}
          onChange={(text) => {
            setTyping(true);
            answer(text.trim() ? text : undefined);
          }}
        />
      )}
    </div>
  );
}
