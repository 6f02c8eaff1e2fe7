import type { VNode } from 'preact';
import { post } from '../api.js';
import { useAction } from '../hooks.js';
import { Button } from '../parts/button.js';
import { Chip } from '../parts/chip.js';
import { FaultNotice } from '../parts/notice.js';
import type { SavedImport } from '../types.js';
import { useWords } from '../words/index.js';
import { savedPath } from './paths.js';

/** Replacements that would give one customer's value to others. */
export function OwnValues({
  saved,
  onChange,
}: {
  saved: SavedImport;
  onChange(saved: SavedImport): void;
}): VNode | null {
  const words = useWords().saved;
  const { run, busy, problem } = useAction();
  if (saved.ownValues.length === 0) return null;
  const remove = async (): Promise<void> =>
    onChange(await post<SavedImport>(`${savedPath(saved.name)}/remove-own-values`));
  return (
    <section class="card">
      <h2>{words.ownValues}</h2>
      <p>{words.ownValuesText}</p>
      <div class="tools replacements">
        {saved.ownValues.map(({ csvColumn, from, to }, at) => (
          <Chip key={at} text={`${csvColumn}: ${from} → ${to}`} />
        ))}
      </div>
      <FaultNotice fault={problem?.fault} />
      <div class="actions">
        <Button look="button primary" busy={busy} onClick={() => run(remove)}>
          {words.removeOwnValues}
        </Button>
      </div>
    </section>
  );
}
