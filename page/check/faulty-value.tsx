import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { columnName } from '../../rules/text.js';
import type { Choices } from '../choices.js';
import { isOfColumn } from '../choices.js';
import { Select, TextField } from '../parts/fields.js';
import { withMapping } from '../settings.js';
import { useWords } from '../words/index.js';
import type { FaultGroup } from './cures.js';
import { withFix } from './fixes.js';
import { type Mending, RowFixes } from './row-fixes.js';

/** The check reports no more of a cell, and a replacement must name all of it. */
const LONGEST_REPORTED = 200;

interface Props {
  value: string;
  count: number;
  rows?: number[];
  group: FaultGroup;
  mending?: Mending;
}

/** Whether something has been typed for any of its rows. */
function isTypedFor({ options }: Choices, { column = '' }: FaultGroup, rows: number[] = []): boolean {
  return Boolean(options.fixes?.some((fix) => rows.includes(fix.row) && isOfColumn(fix, column)));
}

function replacementOf({ mappings }: Choices, { targets }: FaultGroup, value: string): unknown {
  const own = mappings.find((mapping) => mapping.target === targets[0]?.name);
  return Object.entries(own?.values ?? {}).find(([from]) => columnName(from) === columnName(value))?.[1];
}

export function isAnswered(
  choices: Choices,
  group: FaultGroup,
  { value, rows }: FaultGroup['values'][number],
): boolean {
  return isTypedFor(choices, group, rows) || replacementOf(choices, group, value) !== undefined;
}

export function FaultyValue({ value, count, rows = [], group, mending }: Props): VNode {
  const t = useWords();
  const { column: csvColumn = '', targets, replacements } = group;
  const [typing, setTyping] = useState(() => Boolean(mending && isTypedFor(mending.choices, group, rows)));
  const isSame = ([from]: [string, unknown]): boolean => columnName(from) === columnName(value);
  const given = mending && replacementOf(mending.choices, group, value);

  /** Null is a blank, and undefined takes the answer back. Either way, what was typed for its rows goes. */
  function answer(replacement: string | null | undefined): void {
    if (!mending) return;
    const next = targets.reduce(
      (choices, { name }) =>
        withMapping(choices, name, (mapping) => {
          const pairs = Object.entries(mapping.values ?? {}).filter((pair) => !isSame(pair));
          if (replacement !== undefined) pairs.push([value, replacement]);
          return { ...mapping, values: pairs.length > 0 ? Object.fromEntries(pairs) : undefined };
        }),
      withFix(
        mending.choices,
        rows.map((row) => ({ row, csvColumn })),
      ),
    );
    mending.onChange(next);
  }

  function choose(choice: string): void {
    setTyping(choice === 'type');
    answer(choice.startsWith('=') ? choice.slice(1) : choice === 'blank' ? null : undefined);
  }

  const isNamed = value !== '' && value.length < LONGEST_REPORTED;
  const types = group.types === 'row' ? rows.length > 0 : group.types === 'item' && isNamed;
  const options: [string, string][] = [
    ...(types ? [['type', t.mend.type] as [string, string]] : []),
    ...(isNamed ? replacements : []).map(([to, text]): [string, string] => [
      to === null ? 'blank' : `=${to}`,
      text,
    ]),
  ];
  const isTyped = typing || (group.types === 'item' && typeof given === 'string');
  const choice = isTyped ? 'type' : given === null ? 'blank' : `=${given}`;
  const shown = value || t.empty;
  return (
    <div class="faulty-value">
      <p>
        <mark>{shown}</mark> <span class="quiet">{t.rows(count)}</span>
      </p>
      {mending && options.length > 0 && (
        <Select
          bare
          label={t.mend.shouldBe(shown)}
          value={options.some(([option]) => option === choice) ? choice : ''}
          options={[['', t.mend.leave], ...options]}
          onChange={choose}
        />
      )}
      {mending && isTyped && group.types === 'row' && (
        <RowFixes csvColumn={csvColumn} rows={rows} count={count} mending={mending} />
      )}
      {mending && isTyped && group.types === 'item' && (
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
