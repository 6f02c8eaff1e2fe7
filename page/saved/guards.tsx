import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Guard } from '../../features/saved-imports/schemas.js';
import { post } from '../api.js';
import { useAction } from '../hooks.js';
import { Button } from '../parts/button.js';
import { Tick } from '../parts/fields.js';
import { FaultNotice } from '../parts/notice.js';
import type { SavedImport } from '../types.js';
import { useWords } from '../words/index.js';
import { savedPath } from './paths.js';

export function GuardTicks({
  without,
  onChange,
}: {
  without: Guard[];
  onChange(without: Guard[]): void;
}): VNode {
  const words = useWords().saved;
  const toggle = (guard: Guard): void =>
    onChange(without.includes(guard) ? without.filter((other) => other !== guard) : [...without, guard]);
  return (
    <fieldset class="guards">
      <legend>{words.guardsTitle}</legend>
      {(Object.keys(words.guards) as Guard[]).map((guard) => (
        <Tick
          key={guard}
          label={words.guards[guard]}
          checked={!without.includes(guard)}
          onChange={() => toggle(guard)}
        />
      ))}
    </fieldset>
  );
}

/** Shows the guards that are off, and changes them. */
export function Guards({
  saved,
  onChange,
}: {
  saved: SavedImport;
  onChange(saved: SavedImport): void;
}): VNode {
  const words = useWords().saved;
  const { run, busy, problem } = useAction();
  const [draft, setDraft] = useState<Guard[]>();
  async function save(): Promise<void> {
    onChange(await post<SavedImport>(`${savedPath(saved.name)}/guards`, { without: draft }));
    setDraft(undefined);
  }
  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{saved.without.length > 0 ? words.guardsOff : words.guardsOn}</h2>
          {saved.without.length > 0 && (
            <ul class="points">
              {saved.without.map((guard) => (
                <li key={guard}>{words.guards[guard]}</li>
              ))}
            </ul>
          )}
        </div>
        <Button expanded={draft !== undefined} onClick={() => setDraft(draft ? undefined : saved.without)}>
          {words.change}
        </Button>
      </div>
      {draft && (
        <>
          <GuardTicks without={draft} onChange={setDraft} />
          <FaultNotice fault={problem?.fault} />
          <div class="actions">
            <Button look="button primary" busy={busy} onClick={() => run(save)}>
              {words.save}
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
