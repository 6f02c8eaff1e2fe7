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
import { GuardTicks } from './guards.js';
import { savedPath, savedRoute } from './paths.js';

async function findSaved(name: string): Promise<SavedImport | undefined> {
  try {
    return await get<SavedImport>(savedPath(name));
  } catch (error) {
    // A name that no address can hold is nobody's, and saving it says what is wrong with it.
    if (!/not_found$|^invalid_input$/.test(asProblem(error).code)) throw error;
    return undefined;
  }
}

/** Offers to save an import that went in. */
export function SaveOffer({ job }: { job: Job }): VNode | null {
  const words = useWords().saved;
  const action = useAction();
  const [isOpen, setOpen] = useState(false);
  const [without, setWithout] = useState<Guard[]>([]);
  const [taken, setTaken] = useState<string>();
  if (job.saved || !['success', 'partial', 'corrected'].includes(endingOf(job))) return null;

  async function save(name: string): Promise<void> {
    go(savedRoute((await post<SavedImport>('saved-imports', { name, jobId: job.id, without })).name));
  }
  async function saveIfFree(name: string): Promise<void> {
    if (await findSaved(name)) setTaken(name);
    else await save(name);
  }

  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{words.offer}</h2>
          <p class="quiet">{words.offerText}</p>
        </div>
        <Button look="button" expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {words.open}
        </Button>
      </div>
      {isOpen && (
        <Ask
          label={words.name}
          button={words.save}
          busy={action.busy}
          onAnswer={(name) => action.run(() => saveIfFree(name))}
        >
          <GuardTicks without={without} onChange={setWithout} />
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
