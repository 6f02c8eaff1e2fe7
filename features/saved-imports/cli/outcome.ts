import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../../cli/action.js';
import { followUntil } from '../../../cli/follow.js';
import { EXIT } from '../../../cli/output.js';
import { showJob } from '../../../cli/show.js';
import { requireJob } from '../../../operations/jobs.js';
import { diagnose } from '../../../runtime/diagnose.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { RunKind } from '../../../vocabulary/run-kinds.js';
import { viewSavedJob } from '../operations/views.js';
import type { SavedJobView } from '../schemas.js';

type Outcome = SavedJobView['outcome'];

const POLL_MS = 250;

/** Looks on while the worker checks, judges and imports a file. Gives the exit status. */
export async function showOutcome(context: Context, id: number): Promise<number> {
  const { services } = context;
  const { db } = services;
  async function outcomeAfter(present: Outcome): Promise<Outcome | undefined> {
    for (; ; await sleep(POLL_MS)) {
      try {
        const outcome = (await viewSavedJob(db, await requireJob(db, id)))?.outcome;
        if (outcome !== present) return outcome;
      } catch (error) {
        if (error instanceof WrongCall || diagnose(error).kind !== 'outage') throw error;
      }
    }
  }
  let outcome: Outcome | undefined = 'waiting';
  while (outcome === 'waiting' || outcome === 'importing') {
    const present: Outcome = outcome;
    const kind: RunKind = present === 'waiting' ? 'dry_run' : 'import';
    outcome = await followUntil(services, { kind, id }, () => outcomeAfter(present));
  }
  const status = await showJob(context, id);
  return outcome === 'held' ? EXIT.held : status;
}
