import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Guard } from '../../features/saved-imports/schemas.js';
import { asProblem, get, post } from '../api.js';
import { go, useAction } from '../hooks.js';
import { Ask } from '../parts/ask.js';
import { Button } from '../parts/button.js';
import { Confirm } from '../parts/confirm.js';
import { FaultNotice } from '../parts/notice.js';
import { endingOf } from '../state.js';
import type { Job, SavedImport } from '../types.js';
import { useWords } from '../words/index.js';
import { savedPath, savedRoute } from './paths.js';

async function findSaved(name: string): Promise<SavedImport | undefined> {
  try {
    return await get<SavedImport>(savedPath(name));
  } catch (error) {
    if (!asProblem(error).code.endsWith('not_found')) throw error;
    return undefined;
  }
}

/** Offers to save an import that went in. For a saved import's own file, that changes its guards. */
export function SaveOffer({ job }: { job: Job }): VNode | null {
  const words = useWords().saved;
  const action = useAction();
  const [isOpen, setOpen] = useState(false);
  const [without, setWithout] = useState<Guard[]>([]);
  const [taken, setTaken] = useState<string>();
  const ownName = job.saved?.name;
  if (!['success', 'partial', 'corrected'].includes(endingOf(job))) return null;

  async function open(): Promise<void> {
    if (ownName) setWithout((await findSaved(ownName))?.without ?? []);
    setOpen(true);
  }
  async function save(name: string): Promise<void> {
    go(savedRoute((await post<SavedImport>('saved-imports', { name, jobId: job.id, without })).name));
  }
  async function saveIfFree(name: string): Promise<void> {
    if (await findSaved(name)) setTaken(name);
    else await save(name);
  }
  const toggle = (guard: Guard): void =>
    setWithout(without.includes(guard) ? without.filter((other) => other !== guard) : [...without, guard]);

  const opener = (
    <Button
      look={ownName ? 'link' : 'button'}
      expanded={isOpen}
      onClick={() => (isOpen ? setOpen(false) : action.run(open))}
    >
      {ownName ? words.change : words.open}
    </Button>
  );
  return (
    <section class={ownName && !isOpen ? undefined : 'card'}>
      <div class="split">
        {!ownName && (
          <div>
            <h2>{words.offer}</h2>
            <p class="quiet">{words.offerText}</p>
          </div>
        )}
        {opener}
      </div>
      {isOpen && (
        <Ask
          label={words.name}
          button={words.save}
          initial={ownName}
          busy={action.busy}
          onAnswer={(name) => action.run(() => saveIfFree(name))}
        >
          <fieldset class="guards">
            <legend>{words.guardsTitle}</legend>
            {(Object.keys(words.guards) as Guard[]).map((guard) => (
              <label key={guard} class="tick">
                <input type="checkbox" checked={!without.includes(guard)} onChange={() => toggle(guard)} />
                {words.guards[guard]}
              </label>
            ))}
          </fieldset>
        </Ask>
      )}
      <FaultNotice fault={action.problem?.fault} />
      {taken && (
        <Confirm
          title={words.replaceTitle(taken)}
          text={words.replaceText}
          yes={words.replaceYes}
          no={words.replaceNo}
          onClose={() => setTaken(undefined)}
          onYes={() => action.run(() => save(taken))}
        />
      )}
    </section>
  );
}
