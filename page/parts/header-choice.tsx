import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clip } from '../../words/quoting.js';
import type { Preview } from '../types.js';
import { useWords } from '../words/index.js';
import { Field, Select } from './fields.js';

/** What the API takes. */
const LOWEST_ROW = 1000;
const FURTHER = 'further';

interface Props {
  top: Preview['top'];
  /** 0 for none. */
  row: number;
  onChoose(row: number): void;
}

/** The first rows are listed, and any other is named by its number. */
export function HeaderChoice({ top, row, onChoose }: Props): VNode {
  const t = useWords();
  const words = t.file;
  const [typed, setTyped] = useState(
    row > 0 && !top.some(({ number }) => number === row) ? String(row) : undefined,
  );

  function choose(choice: string): void {
    setTyped(choice === FURTHER ? '' : undefined);
    if (choice !== FURTHER) onChoose(Number(choice));
  }

  function type(input: HTMLInputElement): void {
    setTyped(input.value);
    if (input.value && input.reportValidity()) onChoose(input.valueAsNumber);
  }

  return (
    <>
      <Select
        label={words.headerRow}
        value={typed === undefined ? String(row) : FURTHER}
        options={[
          ...top.map(({ number, cells }): [string, string] => [
            String(number),
            `${t.row(number)}: ${clip(cells.filter(Boolean).join(' · '))}`,
          ]),
          [FURTHER, words.furtherRow],
          ['0', words.noHeader],
        ]}
        onChange={choose}
      />
      {typed !== undefined && (
        <Field label={words.rowInExcel(LOWEST_ROW)}>
          {(id) => (
            <input
              id={id}
              type="number"
              min={1}
              max={LOWEST_ROW}
              value={typed}
              onInput={(event) => type(event.currentTarget)}
            />
          )}
        </Field>
      )}
    </>
  );
}
